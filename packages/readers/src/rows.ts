import { Readable } from 'node:stream';
import { InputError } from '@adduce/verdict';
import { type Options, parse as parseStream } from 'csv-parse';
import { parse } from 'csv-parse/sync';
import { findDialect } from './dialect.js';

/** The most cells in a table: its rows, blank ones included, times its widest row. */
export const MAX_TABLE_CELLS = 2_000_000;

/** A row that is not blank, under the number that a spreadsheet gives it (from 1). */
export interface Row {
  number: number;
  cells: string[];
  /** Where the file holds a number and not text, so that its decimal mark is known to be a point. */
  isNumber?: boolean[];
}

/** A row that could not be split into cells. */
export interface BadRow {
  number: number;
  error: string;
}

interface RawRecord {
  record: string[];
  raw: string;
}

export function checkCellCount(cells: number): void {
  if (cells <= MAX_TABLE_CELLS) return;
  throw new InputError(`The table is over the limit of ${MAX_TABLE_CELLS.toLocaleString('en')} cells.`);
}

/** Splits a whole text into rows, and throws at the first bad one. */
export function parseRows(text: string): { rows: Row[]; delimiter: string } {
  const { delimiter, start } = findDialect(text);
  const rows: Row[] = [];
  let number = 0;
  let width = 0;
  parse(text.slice(start, endOfData(text, delimiter)), {
    ...csvOptions(delimiter),
    on_record: (record) => {
      const row = toRow(record as unknown as RawRecord, ++number, delimiter);
      if (row && 'error' in row) throw new InputError(row.error);
      width = Math.max(width, row?.cells.length ?? 0);
      checkCellCount(number * width);
      if (row) rows.push(row);
      return null;
    },
    on_skip: () => {
      throw new InputError(unclosedQuote(number + 1).error);
    },
  });
  return { rows, delimiter };
}

/** Splits a stream of CSV into rows, in constant memory. `head` is the text's start, and `rest` is what follows it. */
export async function* streamRows(head: string, rest: AsyncIterable<string>): AsyncGenerator<Row | BadRow> {
  const { delimiter, start } = findDialect(head);
  let endsInQuote = false;
  const parser = parseStream({
    ...csvOptions(delimiter),
    on_skip: () => {
      endsInQuote = true;
      return undefined;
    },
  });
  parser.write(head.slice(start));
  let number = 0;
  for await (const record of Readable.from(rest).compose(parser)) {
    const row = toRow(record, ++number, delimiter);
    if (row) yield row;
  }
  if (endsInQuote) yield unclosedQuote(number + 1);
}

/** Spreadsheets can save a million blank rows after the data, which need be neither parsed nor counted. */
function endOfData(text: string, delimiter: string): number {
  let end = text.length;
  for (let index = end - 1; index >= 0 && `\r\n ${delimiter}`.includes(text[index]); index--) {
    if (text[index] === '\n' || text[index] === '\r') end = index;
  }
  return end;
}

/** Lenient enough that the only error left for `on_skip` is a quote still open at the end. */
function csvOptions(delimiter: string): Options {
  return {
    delimiter,
    record_delimiter: ['\r\n', '\n', '\r'],
    ltrim: true,
    raw: true,
    relax_column_count: true,
    relax_quotes: true,
    skip_records_with_error: true,
  };
}

function toRow({ record, raw }: RawRecord, number: number, delimiter: string): Row | BadRow | undefined {
  const cells: string[] = [];
  for (const cell of record) {
    // The parser hands back a badly closed quote with its marks, as in `"Big" Joe`, or where it ran on into other cells.
    const isBadlyClosed = cell.startsWith('"') && !raw.includes(`"${cell.replaceAll('"', '""')}"`);
    const padded = isBadlyClosed && /^"(.*)"\s+$/s.exec(cell);
    if (isBadlyClosed && !padded) {
      const quoted = cell.split('"')[1];
      if (quoted.includes(delimiter) || /[\r\n]/.test(quoted)) return unclosedQuote(number);
    }
    cells.push((padded ? padded[1] : cell).trim());
  }
  return cells.some(Boolean) ? { number, cells } : undefined;
}

function unclosedQuote(number: number): BadRow {
  return { number, error: `Row ${number} opens a quote (") that is not closed.` };
}
