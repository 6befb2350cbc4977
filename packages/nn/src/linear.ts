import * as tf from '@tensorflow/tfjs';
import { composite } from './composite.js';
import type { Random } from './random.js';

/** `weight` is `[outputs, inputs]`, as PyTorch keeps it. */
export interface LinearParams {
  weight: tf.Tensor;
  bias: tf.Tensor;
}

/** Glorot-uniform weights and zero biases. */
export function initLinear(random: Random, inputs: number, outputs: number): LinearParams {
  const limit = Math.sqrt(6 / (inputs + outputs));
  return tf.tidy(() => ({
    weight: tf.mul(tf.sub(random.uniform([outputs, inputs]), 0.5), 2 * limit),
    bias: tf.zeros([outputs]),
  }));
}

/** `[..., inputs]` to `[..., outputs]`. */
export function linear<T extends tf.Tensor>({ weight, bias }: LinearParams, x: T): T {
  const rows = composite({
    name: 'linear',
    inputs: [tf.reshape(x, [-1, x.shape[x.rank - 1]]), weight, bias],
    forward: ([x, weight, bias]) => tf.add(tf.matMul(x, weight, false, true), bias),
    backward: (dy, [x, weight]) => [tf.matMul(dy, weight), tf.matMul(dy, x, true, false), tf.sum(dy, 0)],
  });
  return tf.reshape(rows, [...x.shape.slice(0, -1), bias.size]) as T;
}
