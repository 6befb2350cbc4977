import { existsSync, readFileSync } from 'node:fs';
import type { Case } from './cases.js';

/** What each side's process prints, as a line of JSON. */
export interface Measurement {
  /** One of our targets, or one of PyTorch's modes. */
  runner: string;
  /** Of each step, warm-up included. */
  seconds: number[];
  /** From the model being loaded to the end of the first step. */
  firstStepSeconds: number;
  peakBytes: number;
  /** In training: each step's weighted losses, by name. */
  losses?: Record<string, number>[];
  /** In training: each step's, before clipping. */
  gradientNorms?: number[];
  /** In inference: each example's. */
  logits?: number[][];
}

/** What the report needs to know of a case's examples. */
export interface Sample {
  /** The mean, with padding. */
  tokens: number;
  /** Each example's right logit. */
  labels: number[];
  /** The logits that the examples have labels for. */
  choices: number[];
}

export interface Result extends Measurement {
  side: 'adduce' | 'pytorch';
  case: Case;
  sample: Sample;
}

export function rateOf({ seconds, case: { warmup, batchSize } }: Result): number {
  const timed = seconds.slice(warmup);
  return (batchSize * timed.length) / timed.reduce((sum, each) => sum + each);
}

export function fastest(results: Result[]): Result | undefined {
  return results.toSorted((a, b) => rateOf(b) - rateOf(a))[0];
}

/** One case's results. Where a runner has run twice, the later counts. */
export function resultsOf(results: Result[], workload: Case): Result[] {
  const own = results.filter((result) => JSON.stringify(result.case) === JSON.stringify(workload));
  return [...new Map(own.map((result) => [result.runner, result])).values()];
}

export function readResults(path: string): Result[] {
  const lines = existsSync(path) ? readFileSync(path, 'utf8').split('\n') : [];
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}
