import * as tf from '@tensorflow/tfjs';

/** One parameter, with the running means of its gradient and of the gradient's square. */
export interface AdamState {
  value: tf.Tensor;
  first: tf.Tensor;
  second: tf.Tensor;
}

export interface AdamOptions {
  rate: tf.Tensor | number;
  /** Counts from 1. */
  step: tf.Tensor | number;
  weightDecay: number;
  /** Multiplies the gradient first: clipping, at no extra pass over it. */
  gradientScale?: tf.Tensor | number;
}

const BETA1 = 0.9;
const BETA2 = 0.999;
const EPSILON = 1e-8;

/** One update, as PyTorch's AdamW makes it. Scalars are combined first, as each op on a parameter is a pass over it. */
export function adamW(state: AdamState, gradient: tf.Tensor, options: AdamOptions): AdamState {
  const { rate, step, weightDecay, gradientScale = 1 } = options;
  const scaled = tf.mul(gradient, tf.mul(gradientScale, 1 - BETA1));
  const first = tf.add(tf.mul(state.first, BETA1), scaled);
  const second = tf.add(tf.mul(state.second, BETA2), tf.mul(tf.square(scaled), (1 - BETA2) / (1 - BETA1) ** 2));

  const correction = tf.sqrt(tf.sub(1, tf.pow(BETA2, step)));
  const stride = tf.div(tf.mul(rate, correction), tf.sub(1, tf.pow(BETA1, step)));
  const change = tf.mul(tf.div(first, tf.add(tf.sqrt(second), tf.mul(correction, EPSILON))), stride);
  const decayed = weightDecay ? tf.mul(state.value, tf.sub(1, tf.mul(rate, weightDecay))) : state.value;
  return { value: tf.sub(decayed, change), first, second };
}

/** The gradients' joint length, and the factor that brings it within `limit`. */
export function clipping(gradients: tf.Tensor[], limit: number): { norm: tf.Tensor; scale: tf.Tensor } {
  const norm = tf.sqrt(tf.addN(gradients.map((gradient) => tf.sum(tf.square(gradient)))));
  return { norm, scale: tf.minimum(1, tf.div(limit, tf.add(norm, 1e-6))) };
}
