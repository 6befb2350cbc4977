import { mergeHeaders, type Table, type TableKind } from '@adduce/tables';
import { InputError } from '@adduce/verdict';
import { withDecimalPoints } from '../decimals.js';
import { findLayout, isRule, sameCells } from '../layout.js';
import type { Row } from '../rows.js';
import { type ReadOptions, toTable } from '../table.js';
import { findHeader } from './header.js';
import { fillMerges, type Merge } from './merges.js';

/** The cells of any format other than CSV, placed as a spreadsheet would place them. */
export interface Sheet {
  /** A merged cell's text is in its top left place alone. `cells` may have holes. */
  rows: Row[];
  merges?: Merge[];
  /** The numbers of the rows that the file marks as headings. */
  marked?: Set<number>;
  caption?: string;
  kind?: TableKind;
}

/** What a compressed file may grow to. */
const MAX_UNPACKED_BYTES = 200_000_000;

/** Nothing was split at a separator, so none hints at the decimal mark: the rules are those of TSV. */
const DELIMITER = '\t';

export function checkUnpackedSize(bytes: number): void {
  if (bytes > MAX_UNPACKED_BYTES)
    throw new InputError(`It unpacks to over the limit of ${MAX_UNPACKED_BYTES / 1e6} MB.`);
}

export function unpackingRoom(used: number): number {
  return MAX_UNPACKED_BYTES - used;
}

/** Makes a table of a sheet, by the rules for a CSV file and with what the sheet knows of its header. */
export function sheetTable(sheet: Sheet, options: ReadOptions): Table {
  const { merges = [], marked = new Set(), caption } = sheet;
  const width = sheet.rows.reduce((most, { cells }) => Math.max(most, cells.length), 0);
  const rows = sheet.rows
    .map((row) => ({ ...row, cells: Array.from({ length: width }, (_, column) => row.cells[column]?.trim() ?? '') }))
    .filter((row) => (marked.has(row.number) ? row.cells.some(Boolean) : !isRule(row)));
  const { top, levels } = findHeader(rows, merges, marked);
  fillMerges(rows.slice(top), merges, levels.length);
  // A long text that is stored once may be shown in every cell.
  checkUnpackedSize(rows.reduce((sum, { cells }) => cells.reduce((size, cell) => size + cell.length, sum), 0));

  const last = levels.at(-1);
  const header = last && { number: last.number, cells: mergeHeaders(levels.map(({ cells }) => cells)) };
  const isRepeat = (row: Row) => width > 1 && levels.some((level) => sameCells(level.cells, row.cells));
  const body = rows.slice(top + levels.length).filter((row) => !isRepeat(row));
  const layout = findLayout(header ? [...rows.slice(0, top), header, ...body] : rows, DELIMITER, header);
  return toTable(
    { ...layout, titles: caption ? [caption, ...layout.titles] : layout.titles },
    { ...options, kind: options.kind ?? sheet.kind },
    (data) => withDecimalPoints(data, DELIMITER),
  );
}
