import * as tf from '@tensorflow/tfjs';
import { fusible } from './composite.js';
import { type Dropout, dropout } from './dropout.js';

/** Low enough that softmax gives exactly 0, and finite, so that a row with no keys gives no NaN. */
const MASKED = -1e9;

export interface AttentionOptions {
  /** `[B, M]`: 1 for the keys that may be attended to. */
  mask: tf.Tensor;
  /** Multiplies the dot products. The default is 1 / √(a head's width). */
  scale?: number;
  /** `[H, B, N, M]`, added to the scaled scores. */
  bias?: tf.Tensor;
  dropout?: Dropout;
}

/** `[B, M, D]` to `[H, B, M, D / H]`. Heads come first, so that one head's rows for a whole batch are one matrix. */
export function splitHeads(x: tf.Tensor, heads: number): tf.Tensor {
  const [batch, length, width] = x.shape as number[];
  return tf.transpose(tf.reshape(x, [batch, length, heads, width / heads]), [2, 0, 1, 3]);
}

/** Scaled dot-product attention. Takes split heads, and joins them again: `[B, N, D]`. */
export function attend(query: tf.Tensor, key: tf.Tensor, value: tf.Tensor, options: AttentionOptions): tf.Tensor3D {
  const [heads, batch, length, width] = query.shape as number[];
  const { mask, scale = 1 / Math.sqrt(width), bias } = options;
  const products = tf.matMul(tf.mul(query, scale), key, false, true);
  const masking = tf.reshape(tf.mul(tf.sub(1, mask), MASKED), [batch, 1, -1]);
  const weights = tf.softmax(tf.add(bias ? tf.add(products, bias) : products, masking));
  const attended = tf.matMul(dropout(weights, options.dropout), value);
  const joined = tf.reshape<tf.Rank.R3>(tf.transpose(attended, [1, 2, 0, 3]), [batch, length, heads * width]);
  if (options.dropout?.rate) return joined;
  return fusible('attention', [query, key, value, mask, ...(bias ? [bias] : [])], { scale, masked: MASKED }, joined);
}
