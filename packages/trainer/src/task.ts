import type { Arrays, NdArray, Random, Tensors } from '@adduce/nn';
import type * as tf from '@tensorflow/tfjs';

export interface Forward {
  /** `[B, classes]`. */
  logits: tf.Tensor2D;
  /** Each example's losses, `[B]`, already weighted. Their sum is minimised, and each is logged. */
  losses: Record<string, tf.Tensor1D>;
  /** Anything else that `score` needs, with the batch as its first axis. */
  outputs?: Tensors;
}

/** One example's features, with its row of the logits and of each other output. */
export interface Prediction<Features> {
  features: Features;
  outputs: Record<string, NdArray['data']>;
}

/** The model with the highest `accuracy` is the one kept. */
export type Scores = { accuracy: number } & Record<string, number>;

/** All that the trainer knows of a model. */
export interface Task<Example, Features, Params> {
  init(seed: number): Params | Promise<Params>;
  /** Returns plain data. */
  featurise(example: Example): Features | Promise<Features>;
  /** Pads a batch, with `batchSequences` and `batchValues`, which name the axes that vary. */
  collate(features: Features[]): Arrays;
  /** `random` is given in training, and left out in evaluation. */
  forward(params: Params, batch: Tensors, random?: Random): Forward;
  /** With this, examples of like length are batched together. */
  length?(features: Features): number;
  /** Multiplies the learning rate of the named parameter; 0 freezes it. */
  rateOf?(name: string): number;
  /** The default is the share of examples whose likeliest class is the batch's `label`. */
  score?(predictions: Prediction<Features>[]): Scores;
}
