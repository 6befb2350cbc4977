export { fileError, notTextError } from '@adduce/files';
export { parseCsv } from './csv.js';
export { MAX_TABLE_BYTES, parseTable, readTable } from './read.js';
export { type BadRow, MAX_TABLE_CELLS, type Row, streamRows } from './rows.js';
export type { ReadOptions } from './table.js';
export { type FoundTable, findTables } from './tables/find.js';
