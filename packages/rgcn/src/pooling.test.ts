import { createRandom, withParams } from '@adduce/nn';
import * as tf from '@tensorflow/tfjs';
import { test } from 'vitest';
import { expectClose } from '../../../tests/numeric.js';
import { expectAsPyTorch, PYTORCH, tensorsOf } from '../fixtures/pytorch.js';
import { attentionPool, initAttentionPool, maxPool, meanPool } from './index.js';

const params = initAttentionPool(createRandom(0), 4);
const pool = (inputs, mask = [1, 1, 1, 1, 0, 1]) =>
  attentionPool(withParams(params, inputs), inputs.states, {
    query: inputs.probe,
    mask: tf.tensor(mask, [2, 3]),
    heads: 2,
  });

test("attention pooling has MultiheadAttention's values, weights and gradients", () => {
  expectAsPyTorch('attention', (inputs) => pool(inputs).pooled);
  expectClose(pool(tensorsOf(PYTORCH.attention.inputs)).weights, PYTORCH.attention.weights);
});

test('attention over no nodes weighs none, and gives the output bias', () => {
  const inputs = tensorsOf(PYTORCH.attention.inputs);
  const { pooled, weights } = pool(inputs, Array(6).fill(0));
  expectClose(weights, Array(6).fill(0));
  expectClose(pooled, tf.stack([inputs['output.bias'], inputs['output.bias']]));
});

test('mean and max pooling skip masked nodes, and give zeros for none', () => {
  const states = tf.tensor([-1, 4, -3, 2, 9, 9, 5, 5, 5, 5, 5, 5], [2, 3, 2]);
  const mask = tf.tensor([1, 1, 0, 0, 0, 0], [2, 3]);
  expectClose(meanPool(states, mask), [-2, 3, 0, 0]);
  expectClose(maxPool(states, mask), [-1, 4, 0, 0]);
});
