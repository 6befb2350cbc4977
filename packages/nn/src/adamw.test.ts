import * as tf from '@tensorflow/tfjs';
import { test } from 'vitest';
import { expectAllClose, expectClose } from '../../../tests/numeric.js';
import { PYTORCH, tensorsOf } from '../fixtures/pytorch.js';
import { adamW, clipping, mapValues } from './index.js';

const fresh = (value) => ({ value, first: tf.zerosLike(value), second: tf.zerosLike(value) });

test('with clipping, it follows PyTorch step by step', () => {
  let states = mapValues(tensorsOf(PYTORCH.adamW.start), fresh);
  for (const [index, expected] of PYTORCH.adamW.steps.entries()) {
    const gradients = tensorsOf(expected.gradients);
    const { norm, scale } = clipping(Object.values(gradients), 1.5);
    const options = { rate: 0.05, step: index + 1, weightDecay: 0.1, gradientScale: scale };
    states = mapValues(states, (state, name) => adamW(state, gradients[name], options));
    expectClose(norm, expected.norm);
    expectAllClose(
      mapValues(states, ({ value }) => value),
      expected.values,
      2e-6,
    );
  }
});

test('the first step moves by the rate, by half of it for a gradient of epsilon, and not at all for 0', () => {
  const { value } = adamW(fresh(tf.zeros([4])), tf.tensor([30, -0.01, 1e-8, 0]), {
    rate: 0.1,
    step: 1,
    weightDecay: 0,
  });
  expectClose(value, [-0.1, 0.1, -0.05, 0]);
});

test('clipping leaves zero gradients alone', () => {
  expectAllClose(clipping([tf.zeros([3])], 1), { norm: 0, scale: 1 });
});
