import * as tf from '@tensorflow/tfjs';

/** The mean over each example's real tokens, and 0 where it has none. `[B, M, ...]` and `[B, M]` to `[B, ...]`. */
export function maskedMean<T extends tf.Tensor = tf.Tensor1D>(x: tf.Tensor, mask: tf.Tensor): T {
  const shares = tf.div(mask, tf.maximum(tf.sum(mask, 1, true), 1));
  return tf.sum<T>(tf.mul(x, tf.reshape(shares, [...mask.shape, ...x.shape.slice(2).map(() => 1)])), 1);
}

/** Each example's loss. `[B, C]` logits and `[B]` class indexes to `[B]`. */
export function crossEntropy(logits: tf.Tensor, labels: tf.Tensor): tf.Tensor1D {
  const chosen = tf.cast(tf.oneHot(labels, logits.shape[1] as number), 'float32');
  return tf.neg(tf.sum<tf.Tensor1D>(tf.mul(tf.logSoftmax(logits), chosen), 1));
}

/** KL(target ‖ sigmoid(logit)) for each element. Targets are probabilities, and may be exactly 0 or 1. */
export function binaryDivergence(targets: tf.Tensor, logits: tf.Tensor): tf.Tensor {
  const timesLog = (p: tf.Tensor) => tf.mul(p, tf.log(tf.maximum(p, 1e-12)));
  const entropy = tf.neg(tf.add(timesLog(targets), timesLog(tf.sub(1, targets))));
  return tf.sub(tf.sub(tf.softplus(logits), tf.mul(targets, logits)), entropy);
}
