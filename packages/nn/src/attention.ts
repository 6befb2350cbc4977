import * as tf from '@tensorflow/tfjs';
import { composite, fusible } from './composite.js';
import { type Dropout, dropoutMask } from './dropout.js';

/** Low enough that softmax gives exactly 0, and finite, so that a row with no keys gives no NaN. */
const MASKED = -1e9;

/** Added to scores, it rules out those where the mask is 0. */
export const maskPenalty = (mask: tf.Tensor): tf.Tensor => tf.mul(tf.sub(1, mask), MASKED);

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
  const masking = tf.reshape(maskPenalty(mask), [batch, 1, -1]);
  const scores = bias ? tf.add(products, bias) : products;
  const kept = options.dropout?.rate ? dropoutMask(scores.shape, options.dropout) : undefined;
  const attended = weighValues(scores, value, masking, kept);
  const joined = tf.reshape<tf.Rank.R3>(tf.transpose(attended, [1, 2, 0, 3]), [batch, length, heads * width]);
  if (kept) return joined;
  return fusible('attention', [query, key, value, mask, ...(bias ? [bias] : [])], { scale, masked: MASKED }, joined);
}

/**
 * The values' mean under the softmax of the scores. Softmax's gradient needs each row's sum of weight × gradient, which
 * is taken from the small result instead, as FlashAttention does.
 */
function weighValues(scores: tf.Tensor, value: tf.Tensor, masking: tf.Tensor, kept?: tf.Tensor): tf.Tensor {
  function weigh([scores, value, masking, kept]: tf.Tensor[]) {
    const weights = tf.softmax(tf.add(scores, masking));
    const dropped = kept ? tf.mul(weights, kept) : weights;
    return { weights, dropped, result: tf.matMul(dropped, value) };
  }
  return composite({
    name: 'weighValues',
    inputs: [scores, value],
    fixed: kept ? [masking, kept] : [masking],
    forward: (inputs) => weigh(inputs).result,
    backward(dy, inputs) {
      const { weights, dropped, result } = weigh(inputs);
      const pull = tf.matMul(dy, inputs[1], false, true);
      const mean = tf.sum(tf.mul(dy, result), -1, true);
      // Written so that the dropout mask need not be kept for the backward pass.
      const dScores = kept ? tf.sub(tf.mul(dropped, pull), tf.mul(weights, mean)) : tf.mul(weights, tf.sub(pull, mean));
      return [dScores, tf.matMul(dropped, dy, true, false)];
    },
  });
}
