import { linear } from '@adduce/nn';
import * as tf from '@tensorflow/tfjs';

/** A linear layer that may have no bias, as DeBERTa v1's keys have none. */
export interface Projection {
  weight: tf.Tensor;
  bias?: tf.Tensor;
}

export function project({ weight, bias }: Projection, x: tf.Tensor): tf.Tensor {
  return linear({ weight, bias: bias ?? tf.zeros([weight.shape[0]]) }, x);
}
