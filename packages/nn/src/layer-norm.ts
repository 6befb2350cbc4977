import * as tf from '@tensorflow/tfjs';
import { composite } from './composite.js';

export interface LayerNormParams {
  weight: tf.Tensor;
  bias: tf.Tensor;
}

export function initLayerNorm(width: number): LayerNormParams {
  return { weight: tf.ones([width]), bias: tf.zeros([width]) };
}

/** Normalises the last axis. */
export function layerNorm<T extends tf.Tensor>({ weight, bias }: LayerNormParams, x: T, epsilon = 1e-5): T {
  const mean = (values: tf.Tensor) => tf.mean(values, -1, true);
  const total = (values: tf.Tensor) => tf.sum(tf.reshape(values, [-1, bias.size]), 0);
  function standardise(values: tf.Tensor) {
    const centred = tf.sub(values, mean(values));
    const scale = tf.rsqrt(tf.add(mean(tf.square(centred)), epsilon));
    return { standard: tf.mul(centred, scale), scale };
  }

  return composite({
    name: 'layerNorm',
    inputs: [x, weight, bias],
    attributes: { epsilon },
    forward: ([x, weight, bias]) => tf.add<T>(tf.mul(standardise(x).standard, weight), bias),
    backward(dy, [x, weight]) {
      const { standard, scale } = standardise(x);
      const weighted = tf.mul(dy, weight);
      const along = tf.mul(standard, mean(tf.mul(weighted, standard)));
      return [tf.mul(tf.sub(tf.sub(weighted, mean(weighted)), along), scale), total(tf.mul(dy, standard)), total(dy)];
    },
  });
}
