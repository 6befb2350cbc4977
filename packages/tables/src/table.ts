export const TABLE_KINDS = ['relational', 'matrix', 'entity'] as const;

/** `relational`: a record a row. `matrix`: values labelled by row and column. `entity`: a property and its value a row. */
export type TableKind = (typeof TABLE_KINDS)[number];

export interface Table {
  kind: TableKind;
  caption?: string;
  /** One full header a column; empty where the column has none. */
  header: string[];
  /** The data rows, each as long as the header. */
  rows: string[][];
  /** Where the data lay in its file: a spreadsheet's number (from 1) for each row, and the first column (from 0). */
  origin?: { rows: number[]; column: number };
}
