import * as tf from '@tensorflow/tfjs';
import { test } from 'vitest';
import { expectClose } from '../../../tests/numeric.js';
import { stopGradient } from './index.js';

test('stopGradient keeps the value, and makes it a constant', () => {
  const x = tf.tensor([2, -3]);
  const square = (x) => tf.mul(x, stopGradient(x));
  expectClose(square(x), [4, 9]);
  expectClose(tf.grad(square)(x), [2, -3]);
});
