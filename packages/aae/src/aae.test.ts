import { createRandom } from '@adduce/nn';
import * as tf from '@tensorflow/tfjs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { expectClose, expectNumericGradients } from '../../../tests/numeric.js';
import { mean, sum } from '../../../tests/plain.js';
import { aggregate, balanceLoss, initAae } from './index.js';

test('the experts are mixed as worked by hand', () => {
  const { gate } = initAae(createRandom(0), 2);
  const params = {
    merge: { weight: tf.tensor([1, 0, 0, 1, 0, 2, 0, 0], [2, 4]), bias: tf.tensor([0, 1]) },
    gate: { ...gate, output: { weight: tf.zerosLike(gate.output.weight), bias: tf.log([1, 2, 3, 4]) } },
  };
  const result = aggregate(params, tf.tensor([[[1, 2]]]), tf.tensor([[[3, 5]]]));
  expectClose(result.gate, [0.1, 0.2, 0.3, 0.4]);
  // The experts give [6, 5], [3, 10], [4, 7] and [-2, -3].
  expectClose(result.state, [0.6 + 0.6 + 1.2 - 0.8, 0.5 + 2 + 2.1 - 1.2]);
});

test('the balance loss is 0 when the totals are even, and 3 when one expert has all', () => {
  const gate = tf.cast(tf.oneHot(tf.tensor([0, 1, 2, 3, 2, 2, 2, 2], [2, 4], 'int32'), 4), 'float32');
  expectClose(balanceLoss([gate], tf.ones([2, 4])), [0, 3]);
});

test('the balance loss is the squared coefficient of variation, over real tokens and all steps', () => {
  const lengths = fc.array(fc.integer({ min: 1, max: 5 }), { minLength: 1, maxLength: 3 });
  const property = fc.property(fc.nat(), lengths, fc.integer({ min: 1, max: 3 }), (seed, lengths, steps) => {
    const gates = tf.unstack(tf.softmax(createRandom(seed).normal([steps, lengths.length, 5, 4])));
    const mask = tf.tensor(lengths.map((length) => [0, 1, 2, 3, 4].map((token) => Number(token < length))));
    const expected = lengths.map((length, example) => {
      const tokens = gates.flatMap((gate) => gate.arraySync()[example].slice(0, length));
      const totals = [0, 1, 2, 3].map((expert) => sum(tokens.map((shares) => shares[expert])));
      return mean(totals.map((total) => (total - mean(totals)) ** 2)) / mean(totals) ** 2;
    });
    expectClose(balanceLoss(gates, mask), expected);
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test('the balance loss of an example with no tokens is 0', () => {
  expect(balanceLoss([tf.fill([1, 2, 4], 0.25)], tf.zeros([1, 2])).arraySync()).toEqual([0]);
});

test('the balance loss matches its numeric gradients', () => {
  const logits = tf.unstack(createRandom(0).normal([2, 2, 3, 4]));
  const mask = tf.tensor([1, 1, 1, 1, 1, 0], [2, 3]);
  const loss = (logits) =>
    balanceLoss(
      logits.map((each) => tf.softmax(each)),
      mask,
    );
  expectNumericGradients(loss, logits, { tolerance: 2e-4 });
});
