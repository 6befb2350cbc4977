import type { Cell, Table } from '@adduce/tables';
import type { Passage, Verdict } from '@adduce/verdict';

export interface TableExample {
  id: string;
  claim: string;
  /** Examples about one table share one object. */
  table: Table;
  label: Verdict;
  /** For scoring, never a model's input: each annotation version's relevant cells, as indices into `table.rows`. */
  gold?: Cell[][];
}

export interface TextExample {
  id: string;
  claim: string;
  label: Verdict;
  /** The evidence that comes with the claim, where it has any. */
  context?: Passage[];
}

export interface Dataset<Example = TableExample> {
  name: string;
  /** The verdicts that the set uses: two, or all three. */
  labels: Verdict[];
  examples: Example[];
}

export type TextDataset = Dataset<TextExample>;

/** An example whose table is not read until it is asked for, so that a sample opens only its own tables. */
export interface Statement extends Omit<TableExample, 'table'> {
  /** One function a table: statements that share it share the table. */
  loadTable: () => Table | Promise<Table>;
}

/** A public data set in its upstream layout. */
export interface Benchmark<Item = Statement> {
  labels: readonly Verdict[];
  splits: readonly string[];
  /** Splits that are published without their labels. */
  unlabelled?: readonly string[];
  statements(folder: string, split: string): Promise<Item[]>;
}
