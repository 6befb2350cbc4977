import * as tf from '@tensorflow/tfjs';
import type { Random } from './random.js';

/** Left out at inference. */
export interface Dropout {
  rate: number;
  random: Random;
}

const PATTERNS = 64;

/**
 * What dropout multiplies by. Each row takes its mask from a few patterns drawn afresh for this call, which needs a
 * small fraction of the random numbers that a mask of its own would.
 */
export function dropoutMask(shape: number[], { rate, random }: Dropout): tf.Tensor {
  const kept = tf.greaterEqual(random.uniform([PATTERNS, shape[shape.length - 1]]), rate);
  const patterns = tf.mul(tf.cast(kept, 'float32'), 1 / (1 - rate));
  return tf.gather(patterns, tf.cast(tf.mul(random.uniform(shape.slice(0, -1)), PATTERNS), 'int32'));
}

/** Zeroes each value with probability `rate`, and scales up the rest. */
export function dropout<T extends tf.Tensor>(x: T, options?: Dropout): T {
  return options?.rate ? tf.mul<T>(x, dropoutMask(x.shape, options)) : x;
}
