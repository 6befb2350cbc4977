import { initLinear, type LinearParams, linear, maskedMean, maskPenalty, type Random, splitHeads } from '@adduce/nn';
import * as tf from '@tensorflow/tfjs';

export type AttentionPoolParams = Record<'query' | 'key' | 'value' | 'output', LinearParams>;

/** Each graph's mean state, or zeros if it has no nodes. `[B, N, D]` and `[B, N]` to `[B, D]`. */
export const meanPool = (states: tf.Tensor3D, mask: tf.Tensor) => maskedMean<tf.Tensor2D>(states, mask);

/** The same for the greatest value of each feature. */
export function maxPool(states: tf.Tensor3D, mask: tf.Tensor): tf.Tensor2D {
  const greatest = tf.max(tf.add(states, tf.expandDims(maskPenalty(mask), 2)), 1);
  return tf.mul(greatest, tf.max(mask, 1, true));
}

export function initAttentionPool(random: Random, width: number): AttentionPoolParams {
  const projection = () => initLinear(random, width, width);
  return { query: projection(), key: projection(), value: projection(), output: projection() };
}

/** Multi-head attention of one `[B, D]` query over each graph. `weights`, `[B, N]`, is the mean of the heads'. */
export function attentionPool(
  params: AttentionPoolParams,
  states: tf.Tensor3D,
  { query, mask, heads }: { query: tf.Tensor2D; mask: tf.Tensor; heads: number },
): { pooled: tf.Tensor2D; weights: tf.Tensor2D } {
  const [batch, , width] = states.shape;
  const project = (projection: LinearParams, x: tf.Tensor) => splitHeads(linear(projection, x), heads);
  const products = tf.matMul(project(params.query, tf.expandDims(query, 1)), project(params.key, states), false, true);
  const nodes = tf.expandDims(mask, 1);
  const weights = tf.mul(tf.softmax(tf.add(tf.div(products, Math.sqrt(width / heads)), maskPenalty(nodes))), nodes);
  const joined = tf.transpose(tf.matMul(weights, project(params.value, states)), [1, 2, 0, 3]);
  return {
    pooled: linear(params.output, tf.reshape<tf.Rank.R2>(joined, [batch, width])),
    weights: tf.mean(weights, [0, 2]),
  };
}
