import * as tf from '@tensorflow/tfjs';
import type { Random } from './random.js';

/** Left out at inference. */
export interface Dropout {
  rate: number;
  random: Random;
}

const PATTERNS = 64;

/**
 * Zeroes each value with probability `rate`, and scales up the rest. Each row takes its mask from a few patterns
 * drawn afresh for this call, which needs a small fraction of the random numbers that a mask of its own would.
 */
export function dropout<T extends tf.Tensor>(x: T, options?: Dropout): T {
  if (!options?.rate) return x;
  const { rate, random } = options;
  const kept = tf.greaterEqual(random.uniform([PATTERNS, x.shape[x.rank - 1]]), rate);
  const patterns = tf.mul(tf.cast(kept, 'float32'), 1 / (1 - rate));
  const choices = tf.cast(tf.mul(random.uniform(x.shape.slice(0, -1)), PATTERNS), 'int32');
  return tf.mul<T>(x, tf.gather(patterns, choices));
}
