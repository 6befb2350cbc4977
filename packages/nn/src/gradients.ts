import * as tf from '@tensorflow/tfjs';
import { mapValues } from './array.js';
import type { Tensors } from './params.js';

/** The gradient of a scalar loss for each named tensor; zero for any that the loss does not depend on. */
export function gradientsOf(loss: () => tf.Tensor, tensors: Tensors): Tensors {
  // `tf.grads` throws when a tensor is unused, as an ablated part's parameters are.
  const { grads } = tf.engine().gradients(loss, Object.values(tensors), undefined, true);
  let index = 0;
  return mapValues(tensors, (tensor) => grads[index++] ?? tf.zerosLike(tensor));
}
