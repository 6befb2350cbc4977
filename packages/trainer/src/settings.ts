import { InputError } from '@adduce/verdict';
import { z } from 'zod';

const count = z.int().positive();

export const settingsSchema = z.strictObject({
  /** May be a fraction. */
  epochs: z.number().positive().default(1),
  batchSize: count.default(16),
  /** How many batches make one step. */
  accumulation: count.default(1),
  learningRate: z.number().positive().default(5e-5),
  /** The share of steps over which the rate rises from 0. It then falls in a line towards 0. */
  warmup: z.number().min(0).max(1).default(0.06),
  /** On matrices only. */
  weightDecay: z.number().nonnegative().default(0.01),
  /** The limit on the gradients' joint length. */
  clip: z.number().positive().default(1),
  seed: z.int32().default(0),
  /** How many times the dev set is scored, evenly spaced, the last at the end. */
  evaluations: count.default(4),
});

export type Settings = z.output<typeof settingsSchema>;

export function parseSettings(settings: Partial<Settings> = {}): Settings {
  const { data, error } = settingsSchema.safeParse(settings);
  if (data) return data;
  throw new InputError(`The training setting ${error.issues[0].path.join('.')} is wrong: ${error.issues[0].message}.`);
}

export function countSteps(examples: number, { epochs, batchSize, accumulation }: Settings): number {
  return Math.max(1, Math.round(epochs * Math.ceil(examples / (batchSize * accumulation))));
}

/** The rate of a step, which counts from 1. No step has a rate of 0. */
export function learningRateAt(step: number, steps: number, { learningRate, warmup }: Settings): number {
  const rising = Math.ceil(warmup * steps);
  return learningRate * (step <= rising ? step / rising : (steps - step + 1) / (steps - rising));
}

/** Whether dev is scored after this step. */
export function isEvaluated(step: number, steps: number, { evaluations }: Settings): boolean {
  return Math.floor((step * evaluations) / steps) > Math.floor(((step - 1) * evaluations) / steps);
}
