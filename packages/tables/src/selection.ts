import { excerpt } from './excerpt.js';
import type { FlatStyle } from './flatten.js';
import type { Table } from './table.js';

/** A part of a table. Indexes are into the whole table. */
export interface Selection {
  /** Most relevant first. */
  rows: number[];
  /** In table order. */
  columns: number[];
  /** Left out when no text is shortened. */
  cut?: Cut;
}

/** The most words that each text keeps; 0 leaves it out. */
export interface Cut {
  caption: number;
  /** For headers and row labels. */
  header: number;
  /** For the cells of each row, in the order of `Selection.rows`. */
  cells: number[];
  /** Keys of the words to keep in a shortened text, most wanted first. */
  focus: string[];
}

export function selectAll(table: Table): Selection {
  return { rows: [...table.rows.keys()], columns: [...table.header.keys()] };
}

/** Whether the first column labels the others, so that no cell makes sense without it. */
export function hasRowLabels(table: Table): boolean {
  return table.kind !== 'relational' && table.header.length > 1;
}

/** Whether a column's header is written. In the labelled style, row labels speak for themselves. */
export function showsHeader(table: Table, column: number, style: FlatStyle): boolean {
  return style === 'grid' || !hasRowLabels(table) || (table.kind === 'matrix' && column > 0);
}

export function shorten(text: string, limit: number | undefined, cut: Cut | undefined): string {
  return limit === undefined ? text : excerpt(text, limit, cut?.focus);
}
