import { existsSync } from 'node:fs';
import { extname } from 'node:path';
import { InputError, VERDICTS, type Verdict } from '@adduce/verdict';
import type { Benchmark, Dataset } from './dataset.js';
import { checkLimit, sample } from './sample.js';

export interface DatasetOptions {
  /** A benchmark's folder, as cloned from upstream. */
  data?: string;
  /** A benchmark's split; `train` by default. A file of your own is read whole. */
  split?: string;
  /** Take a seeded sample of this many examples. */
  limit?: number;
  seed?: number;
}

/** Samples one split of the benchmark called `name`, or else the file at that path. */
export async function loadSplit<Item extends { label: Verdict }>(
  name: string,
  benchmarks: Map<string, Benchmark<Item>>,
  readFile: (path: string) => Promise<Item[]>,
  { data, split = 'train', limit, seed = 0 }: DatasetOptions,
): Promise<Dataset<Item>> {
  checkLimit(limit);
  const benchmark = benchmarks.get(name);
  if (!benchmark && !extname(name) && !existsSync(name)) {
    throw new InputError(`The data set "${name}" is not ${[...benchmarks.keys()].join(', ')} or a file.`);
  }
  const statements = await (benchmark ? benchmarkStatements(name, benchmark, split, data) : readFile(name));
  const hasUnknown = statements.some((statement) => statement.label === 'unknown');
  const labels = benchmark?.labels ?? VERDICTS.filter((verdict) => verdict !== 'unknown' || hasUnknown);
  return { name, labels: [...labels], examples: sample(statements, limit ?? Infinity, seed) };
}

async function benchmarkStatements<Item>(name: string, benchmark: Benchmark<Item>, split: string, data?: string) {
  if (data === undefined) throw new InputError(`The data set ${name} needs its data folder, as cloned from upstream.`);
  if (benchmark.unlabelled?.includes(split)) {
    throw new InputError(`The ${split} split of ${name} has no labels; use one of ${benchmark.splits.join(', ')}.`);
  }
  if (!benchmark.splits.includes(split)) {
    throw new InputError(`The data set ${name} has no split "${split}"; it has ${benchmark.splits.join(', ')}.`);
  }
  const statements = await benchmark.statements(data, split);
  if (statements.length === 0) throw new InputError(`The ${split} split of ${name} in "${data}" has no examples.`);
  return statements;
}
