import { maskedMean, type Random } from '@adduce/nn';
import * as tf from '@tensorflow/tfjs';
import { drawTriplets, type Triplets } from './triplets.js';

/** Under the root, it keeps the gradient finite at distance 0. */
const EPSILON = 1e-12;

/** Each example's mean Euclidean triplet loss over its valid anchors. `[B, M, D]` to `[B]`. */
export function tripletLoss(states: tf.Tensor3D, { positives, negatives, valid }: Triplets, margin = 0.1): tf.Tensor1D {
  function distanceTo(positions: tf.Tensor): tf.Tensor {
    // A product picks the rows, because a gather's gradient is a scatter, which is slow or unordered on many devices.
    const picked = tf.matMul(tf.cast(tf.oneHot(positions, states.shape[1]), 'float32'), states);
    return tf.sqrt(tf.add(tf.sum(tf.square(tf.sub(states, picked)), 2), EPSILON));
  }
  return maskedMean(tf.relu(tf.add(tf.sub(distanceTo(positives), distanceTo(negatives)), margin)), valid);
}

/** Draws tokens of one structure group together, and those of different groups apart (LKA eq. 18). */
export function contrastiveLoss(states: tf.Tensor3D, groups: tf.Tensor, random: Random, margin = 0.1): tf.Tensor1D {
  return tripletLoss(states, drawTriplets(groups, random), margin);
}
