import * as tf from '@tensorflow/tfjs';
import { test } from 'vitest';
import { expectClose } from '../../../tests/numeric.js';
import { testLayer } from '../fixtures/pytorch.js';
import { gelu } from './index.js';

testLayer('gelu', ({ x }) => gelu(x));

test('far from 0 it is ReLU, and so is its gradient', () => {
  const x = tf.tensor([-1e4, 1e4]);
  expectClose(gelu(x), [0, 1e4]);
  expectClose(tf.grad(gelu)(x), [0, 1]);
});
