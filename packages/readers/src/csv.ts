import type { Table } from '@adduce/tables';
import { withDecimalPoints } from './decimals.js';
import { findLayout } from './layout.js';
import { parseRows } from './rows.js';
import { type ReadOptions, toTable } from './table.js';

/** Reads CSV or TSV text as people save it: any usual separator, with titles above the table and notes below. */
export function parseCsv(text: string, options: ReadOptions = {}): Table {
  const { rows, delimiter } = parseRows(text);
  const layout = findLayout(rows, delimiter);
  return toTable(layout, options, (data) => withDecimalPoints(data, delimiter));
}
