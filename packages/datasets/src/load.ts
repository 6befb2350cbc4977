import type { Table } from '@adduce/tables';
import type { Benchmark, Dataset, Statement, TableExample, TextDataset, TextExample } from './dataset.js';
import { infotabs } from './infotabs.js';
import { labelledStatements, labelledTexts } from './labelled.js';
import { pubhealthtab } from './pubhealthtab.js';
import { semtabfacts } from './semtabfacts.js';
import { type DatasetOptions, loadSplit } from './split.js';
import { tabfact } from './tabfact.js';
import { tatqa } from './tatqa.js';
import { creak, csqa2, fm2, symmetric } from './text-benchmarks.js';

const BENCHMARKS = new Map<string, Benchmark>(Object.entries({ tabfact, infotabs, semtabfacts, tatqa, pubhealthtab }));
const TEXT_BENCHMARKS = new Map<string, Benchmark<TextExample>>(Object.entries({ creak, csqa2, fm2, symmetric }));

export function isBenchmark(name: string): boolean {
  return BENCHMARKS.has(name);
}

export function isTextBenchmark(name: string): boolean {
  return TEXT_BENCHMARKS.has(name);
}

/** Loads one split of a benchmark of claims about tables, or a JSONL or CSV file of labelled claims. */
export async function loadDataset(name: string, options: DatasetOptions = {}): Promise<Dataset> {
  const { labels, examples } = await loadSplit(name, BENCHMARKS, labelledStatements, options);
  return { name, labels, examples: await withTables(examples) };
}

/** Loads one split of `creak`, `csqa2`, `fm2` or `symmetric`, or a JSONL or CSV file of labelled claims. */
export function loadTextDataset(name: string, options: DatasetOptions = {}): Promise<TextDataset> {
  return loadSplit(name, TEXT_BENCHMARKS, labelledTexts, options);
}

async function withTables(statements: Statement[]): Promise<TableExample[]> {
  const tables = new Map<Statement['loadTable'], Table>();
  const examples: TableExample[] = [];
  for (const { id, claim, label, gold, loadTable } of statements) {
    const table = tables.get(loadTable) ?? (await loadTable());
    tables.set(loadTable, table);
    examples.push({ id, claim, table, label, ...(gold && { gold }) });
  }
  return examples;
}
