import type { Table } from '@adduce/tables';
import type { Verdict } from '@adduce/verdict';

export interface TableExample {
  id: string;
  claim: string;
  /** Examples about one table share one object. */
  table: Table;
  label: Verdict;
}

export interface Dataset {
  name: string;
  /** The verdicts that the set uses: two, or all three. */
  labels: Verdict[];
  examples: TableExample[];
}

/** An example whose table is not read until it is asked for, so that a sample opens only its own tables. */
export interface Statement extends Omit<TableExample, 'table'> {
  /** One function a table: statements that share it share the table. */
  loadTable: () => Table | Promise<Table>;
}

/** A public data set in its upstream layout. */
export interface Benchmark {
  labels: readonly Verdict[];
  splits: readonly string[];
  statements(folder: string, split: string): Promise<Statement[]>;
}
