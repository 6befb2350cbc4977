import type { Random } from '@adduce/nn';
import * as tf from '@tensorflow/tfjs';

export interface Triplets {
  /** `[B, M]`: for each anchor, the position of another token of its group. */
  positives: tf.Tensor;
  /** `[B, M]`: for each anchor, the position of a token of another group. */
  negatives: tf.Tensor;
  /** `[B, M]`: 1 where the anchor has both. */
  valid: tf.Tensor;
}

/** Draws a positive and a negative for every token, uniformly. `groups` is `[B, M]`; a negative id means no group. */
export function drawTriplets(groups: tf.Tensor, random: Random): Triplets {
  const [batch, length] = groups.shape as number[];
  const [anchors, others] = [tf.expandDims(groups, 2), tf.expandDims(groups, 1)];
  const positions = tf.range(0, length, 1, 'int32');
  const grouped = tf.logicalAnd(tf.greaterEqual(anchors, 0), tf.greaterEqual(others, 0));
  const candidates = tf.logicalAnd(grouped, tf.notEqual(tf.expandDims(positions, 1), positions));
  const priorities = tf.add(random.uniform([batch, length, length]), 1);

  function draw(allowed: tf.Tensor) {
    const eligible = tf.cast(tf.logicalAnd(candidates, allowed), 'float32');
    return { choice: tf.argMax(tf.mul(priorities, eligible), 2), found: tf.max(eligible, 2) };
  }
  const positive = draw(tf.equal(anchors, others));
  const negative = draw(tf.notEqual(anchors, others));
  return { positives: positive.choice, negatives: negative.choice, valid: tf.mul(positive.found, negative.found) };
}
