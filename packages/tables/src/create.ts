import { InputError } from '@adduce/verdict';
import { tidy } from './cell-text.js';
import { detectKind } from './kind.js';
import { TABLE_KINDS, type Table, type TableKind } from './table.js';

export interface TableParts {
  header?: unknown[];
  rows: unknown[][];
  caption?: string;
  kind?: TableKind;
  origin?: Table['origin'];
}

/** A table's parts, its rows with the header first, or one record a row. */
export type TableInput = TableParts | unknown[][] | Record<string, unknown>[];

/** Makes a table of tidy text cells, with rows of equal length. Its kind is detected unless given. */
export function createTable(input: TableInput): Table {
  const parts = Array.isArray(input) ? partsOf(input) : input;
  checkParts(parts);
  const width = parts.rows.reduce((most, row) => Math.max(most, row.length), parts.header?.length ?? 0);
  const padded = (cells: unknown[]) => Array.from({ length: width }, (_, column) => tidy(cells[column]));
  const header = padded(parts.header ?? []);
  const rows = parts.rows.map(padded);
  if (!rows.some((row) => row.some(Boolean))) throw new InputError('The table has no data rows.');
  const caption = tidy(parts.caption);
  const kind = parts.kind ?? detectKind({ header, rows });
  return { kind, ...(caption && { caption }), header, rows, ...(parts.origin && { origin: parts.origin }) };
}

function partsOf(list: unknown[][] | Record<string, unknown>[]): TableParts {
  if (Array.isArray(list[0])) return { header: list[0], rows: list.slice(1) as unknown[][] };
  const records = list.map((record, i) => {
    if (typeof record !== 'object' || record === null || Array.isArray(record)) {
      throw new InputError(`Row ${i + 1} of the table is not a record: rows must be all lists or all records.`);
    }
    return new Map(Object.entries(record));
  });
  const header = [...new Set(records.flatMap((record) => [...record.keys()]))];
  return { header, rows: records.map((record) => header.map((name) => record.get(name))) };
}

function checkParts(parts: TableParts): void {
  if (!Array.isArray(parts?.rows)) throw new InputError('A table must be a list of rows, or an object with "rows".');
  const { header, rows, kind, origin } = parts;
  if (header !== undefined && !Array.isArray(header)) throw new InputError("The table's header is not a list.");
  const bad = rows.findIndex((row) => !Array.isArray(row));
  if (bad >= 0) throw new InputError(`Data row ${bad + 1} of the table is not a list of cells.`);
  if (kind !== undefined && !TABLE_KINDS.includes(kind)) {
    throw new InputError(`The table kind "${kind}" is not one of ${TABLE_KINDS.join(', ')}.`);
  }
  if (origin && origin.rows.length !== rows.length) {
    throw new InputError(`The table has ${rows.length} data rows, but its origin lists ${origin.rows.length}.`);
  }
}
