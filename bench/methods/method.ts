import type { Arrays } from '@adduce/nn';
import type { Task } from '@adduce/trainer';
import type { Case } from '../cases.js';

/** What the benchmark needs of LKA or Decker. */
export interface Method {
  /** Writes the case's starting model to a folder, with float32 weights. */
  writeModel(workload: Case, folder: string): Promise<void>;
  loadTask(folder: string, workload: Case): Promise<Task<never, unknown, unknown>>;
  /** `choices` are the logits that the examples have labels for. */
  loadExamples(workload: Case, count: number): Promise<{ examples: unknown[]; choices: number[] }>;
  /** The random numbers that a step without dropout needs, so that both sides can use the same. */
  drawsFor?(batch: Arrays, seed: number): Arrays;
}
