import * as tf from '@tensorflow/tfjs';
import { composite } from './composite.js';

const cumulative = (x: tf.Tensor) => tf.add(tf.mul(tf.erf(tf.mul(x, Math.SQRT1_2)), 0.5), 0.5);
const density = (x: tf.Tensor) => tf.mul(tf.exp(tf.mul(tf.square(x), -0.5)), 1 / Math.sqrt(2 * Math.PI));

/** The exact GELU, x·Φ(x). */
export function gelu<T extends tf.Tensor>(x: T): T {
  return composite({
    name: 'gelu',
    inputs: [x],
    forward: ([x]) => tf.mul<T>(x, cumulative(x)),
    backward: (dy, [x]) => [tf.mul(dy, tf.add(cumulative(x), tf.mul(x, density(x))))],
  });
}
