import type { Scores } from './task.js';

/** One line of `metrics.jsonl`. */
export interface StepReport {
  step: number;
  steps: number;
  examples: number;
  seconds: number;
  learningRate: number;
  loss: number;
  losses: Record<string, number>;
  gradientNorm: number;
  /** The process's resident memory, in MB. */
  memory: number;
  dev?: Scores;
}
