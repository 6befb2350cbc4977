import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { InputError, type Verdict } from '@adduce/verdict';
import { readRecords } from './records.js';
import { checkLimit, sample } from './sample.js';
import type { DatasetOptions } from './split.js';

export interface NliExample {
  premise: string;
  claim: string;
  label: Verdict;
}

export type NliOptions = Omit<DatasetOptions, 'data'>;

const FILES = new Map([
  ['train', 'multinli_1.0_train.jsonl'],
  ['dev', 'multinli_1.0_dev_matched.jsonl'],
]);
const LABELS = new Map<string, Verdict>([
  ['entailment', 'supported'],
  ['contradiction', 'refuted'],
  ['neutral', 'unknown'],
]);
const NO_CONSENSUS = '-';

/** Loads MultiNLI's pairs from a JSONL file, or one split of the unzipped `multinli_1.0` folder. */
export async function loadNli(path: string, options: NliOptions = {}): Promise<NliExample[]> {
  const { split = 'train', limit, seed = 0 } = options;
  checkLimit(limit);
  const file = existsSync(path) && statSync(path).isDirectory() ? join(path, fileOf(split)) : path;
  const examples: NliExample[] = [];
  for await (const record of readRecords(file, 'jsonl')) {
    if ('error' in record) throw new InputError(`${file}: ${record.error}`);
    if (record.fields.get('gold_label') === NO_CONSENSUS) continue;
    examples.push(exampleOf(record.fields, `${file}: Line ${record.line}`));
  }
  if (examples.length === 0) throw new InputError(`The file "${file}" has no labelled pairs.`);
  return sample(examples, limit ?? Infinity, seed);
}

function fileOf(split: string): string {
  const file = FILES.get(split);
  if (!file) throw new InputError(`MultiNLI has no split "${split}"; it has ${[...FILES.keys()].join(', ')}.`);
  return file;
}

function exampleOf(fields: Map<string, unknown>, place: string): NliExample {
  function text(name: string): string {
    const value = fields.get(name);
    if (typeof value !== 'string') throw new InputError(`${place} has no text named ${name}.`);
    return value;
  }
  const gold = text('gold_label');
  const label = LABELS.get(gold);
  if (!label) throw new InputError(`${place} has the label "${gold}", not entailment, contradiction, neutral or -.`);
  return { premise: text('sentence1'), claim: text('sentence2'), label };
}
