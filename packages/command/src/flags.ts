import type { Target } from '@adduce/engine';
import type { RecipeFlags } from './plan.js';
import type { DataFlags } from './splits.js';

/** What the action of `addTrainCommand` is given. */
export interface TrainFlags extends RecipeFlags, DataFlags, Partial<Target> {
  out: string;
  model?: string;
  resume?: boolean;
}

/** The same for `addEvalCommand`. */
export interface EvalFlags extends Partial<Target> {
  dataset: string;
  data?: string;
  split: string;
  limit?: number;
  model?: string;
  json?: boolean;
}
