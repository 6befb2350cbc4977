import * as tf from '@tensorflow/tfjs';
import fc from 'fast-check';
import { test } from 'vitest';
import { expectClose, expectNumericGradients } from '../../../tests/numeric.js';
import { divergence, sigmoid } from '../../../tests/plain.js';
import { testLayer } from '../fixtures/pytorch.js';
import { binaryDivergence, createRandom, crossEntropy, maskedMean } from './index.js';

testLayer('crossEntropy', ({ logits }) => crossEntropy(logits, tf.tensor1d([2, 0, 1, 0], 'int32')));
testLayer('binaryDivergence', ({ logits }) => binaryDivergence(tf.tensor([0, 1, 0.5, 0.1, 0.93]), logits));

test('both losses are exact at extreme logits', () => {
  expectClose(crossEntropy(tf.tensor([500, -500, 500, -500], [2, 2]), tf.tensor1d([0, 1], 'int32')), [0, 1000]);
  expectClose(binaryDivergence(tf.tensor([1, 0, 1, 0]), tf.tensor([500, 500, -500, -500])), [0, 500, 500, 0]);
});

test('binaryDivergence is the definition of KL, for any target', () => {
  const between = (min, max) => fc.double({ min, max, noNaN: true });
  const property = fc.property(between(0, 1), between(-8, 8), (target, logit) =>
    expectClose(binaryDivergence(tf.scalar(target), tf.scalar(logit)), divergence(target, sigmoid(logit))),
  );
  fc.assert(property, { seed: 1 });
});

const mask = tf.tensor([1, 0, 1, 0, 0, 0], [2, 3]);

test('maskedMean leaves out padding, and is 0 with no tokens', () => {
  expectClose(maskedMean(tf.tensor([1, 100, 4, 7, 8, 9], [2, 3]), mask), tf.tensor([2.5, 0]));
  expectClose(maskedMean(tf.reshape(tf.range(0, 12), [2, 3, 2]), mask), tf.tensor([2, 3, 0, 0], [2, 2]));
});

test('maskedMean matches its numeric gradients', () => {
  expectNumericGradients(({ x }) => maskedMean(x, mask), { x: createRandom(0).normal([2, 3, 2]) }, { samples: 12 });
});
