import type { Table } from '@adduce/tables';
import { InputError } from '@adduce/verdict';
import type { Benchmark, Dataset, Statement, TableExample } from './dataset.js';
import { infotabs } from './infotabs.js';
import { sample } from './sample.js';
import { semtabfacts } from './semtabfacts.js';
import { tabfact } from './tabfact.js';

export interface DatasetOptions {
  /** A benchmark's folder, as cloned from upstream. */
  data?: string;
  /** A benchmark's split; `train` by default. A file of your own is read whole. */
  split?: string;
  /** Take a seeded sample of this many examples. */
  limit?: number;
  seed?: number;
}

const BENCHMARKS = new Map<string, Benchmark>(Object.entries({ tabfact, infotabs, semtabfacts }));

/** Loads one split of `tabfact`, `infotabs` or `semtabfacts`, or a JSONL or CSV file of labelled claims. */
export async function loadDataset(name: string, options: DatasetOptions = {}): Promise<Dataset> {
  const { data, split = 'train', limit, seed = 0 } = options;
  if (limit !== undefined && !(Number.isInteger(limit) && limit > 0)) {
    throw new InputError(`The limit must be a whole number above 0, not ${limit}.`);
  }
  const benchmark = BENCHMARKS.get(name);
  if (!benchmark) throw new InputError(`"${name}" is not a known data set.`);
  if (data === undefined) throw new InputError(`${name} needs its data folder, as cloned from upstream.`);
  if (!benchmark.splits.includes(split)) {
    throw new InputError(`${name} has no split "${split}"; it has ${benchmark.splits.join(', ')}.`);
  }
  const statements = await benchmark.statements(data, split);
  return {
    name,
    labels: [...benchmark.labels],
    examples: await withTables(sample(statements, limit ?? Infinity, seed)),
  };
}

async function withTables(statements: Statement[]): Promise<TableExample[]> {
  const tables = new Map<Statement['loadTable'], Table>();
  const examples: TableExample[] = [];
  for (const { id, claim, label, loadTable } of statements) {
    const table = tables.get(loadTable) ?? (await loadTable());
    tables.set(loadTable, table);
    examples.push({ id, claim, table, label });
  }
  return examples;
}
