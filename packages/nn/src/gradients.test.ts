import * as tf from '@tensorflow/tfjs';
import { test } from 'vitest';
import { expectAllClose } from '../../../tests/numeric.js';
import { gradientsOf } from './index.js';

test('each gradient has its name, and an unused tensor gets zeros', () => {
  const tensors = { a: tf.tensor([1, 2]), unused: tf.tensor([9]), b: tf.tensor([5, 7]) };
  const gradients = gradientsOf(() => tf.sum(tf.mul(tensors.a, tensors.b)), tensors);
  expectAllClose(gradients, { a: [5, 7], unused: [0], b: [1, 2] });
});
