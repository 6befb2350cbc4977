import * as tf from '@tensorflow/tfjs';
import { test } from 'vitest';
import { expectClose } from '../../../tests/numeric.js';
import { testLayer } from '../fixtures/pytorch.js';
import { initLayerNorm, layerNorm } from './index.js';

testLayer('layerNorm', ({ x, weight, bias }) => layerNorm({ weight, bias }, x, 0.01));

test('it starts as plain standardising, and a constant row gives 0', () => {
  expectClose(layerNorm(initLayerNorm(2), tf.tensor([1, 5, 3, 3], [2, 2])), [-1, 1, 0, 0]);
});
