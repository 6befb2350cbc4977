import { existsSync } from 'node:fs';
import { extname } from 'node:path';
import type { Table } from '@adduce/tables';
import { InputError, VERDICTS } from '@adduce/verdict';
import type { Benchmark, Dataset, Statement, TableExample } from './dataset.js';
import { infotabs } from './infotabs.js';
import { labelledStatements } from './labelled.js';
import { checkLimit, sample } from './sample.js';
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

export function isBenchmark(name: string): boolean {
  return BENCHMARKS.has(name);
}

/** Loads one split of `tabfact`, `infotabs` or `semtabfacts`, or a JSONL or CSV file of labelled claims. */
export async function loadDataset(name: string, options: DatasetOptions = {}): Promise<Dataset> {
  const { data, split = 'train', limit, seed = 0 } = options;
  checkLimit(limit);
  const benchmark = BENCHMARKS.get(name);
  if (!benchmark && !extname(name) && !existsSync(name)) {
    throw new InputError(`The data set "${name}" is not ${[...BENCHMARKS.keys()].join(', ')} or a file.`);
  }
  const statements = await (benchmark ? benchmarkStatements(name, benchmark, split, data) : labelledStatements(name));
  const hasUnknown = statements.some((statement) => statement.label === 'unknown');
  const labels = benchmark?.labels ?? VERDICTS.filter((verdict) => verdict !== 'unknown' || hasUnknown);
  return { name, labels: [...labels], examples: await withTables(sample(statements, limit ?? Infinity, seed)) };
}

async function benchmarkStatements(name: string, benchmark: Benchmark, split: string, data?: string) {
  if (data === undefined) throw new InputError(`The data set ${name} needs its data folder, as cloned from upstream.`);
  if (!benchmark.splits.includes(split)) {
    throw new InputError(`The data set ${name} has no split "${split}"; it has ${benchmark.splits.join(', ')}.`);
  }
  const statements = await benchmark.statements(data, split);
  if (statements.length === 0) throw new InputError(`The ${split} split of ${name} in "${data}" has no examples.`);
  return statements;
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
