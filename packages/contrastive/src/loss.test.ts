import { createRandom } from '@adduce/nn';
import * as tf from '@tensorflow/tfjs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { expectClose, expectNumericGradients, valuesOf } from '../../../tests/numeric.js';
import { mean } from '../../../tests/plain.js';
import { contrastiveLoss, drawTriplets, tripletLoss } from './index.js';

const integers = (values) => tf.tensor(values, undefined, 'int32');
const groups = integers([
  [-1, 0, 0, 1, 1, 2],
  [0, 0, 0, 1, -1, -1],
]);

test('the loss is as worked by hand', () => {
  const states = tf.tensor([0, 0, 3, 4, 0, 1], [1, 3, 2]);
  const triplets = {
    positives: integers([[1, 2, 0]]),
    negatives: integers([[2, 0, 1]]),
    valid: tf.tensor([[1, 1, 0]]),
  };
  // The first anchor has 5 - 1 + 0.1. The second has √18 - 5 + 0.1, which is below 0. The third is skipped.
  expectClose(tripletLoss(states, triplets), [4.1 / 2]);
});

test('the loss matches plain loops', () => {
  const property = fc.property(fc.nat(), fc.constantFrom(0, 0.1, 2), (seed, margin) => {
    const states = createRandom([seed, 1]).normal([2, 6, 3]);
    const { positives, negatives, valid } = drawTriplets(groups, createRandom(seed));
    const expected = states.arraySync().map((tokens, row) => {
      const distance = (i, to) => Math.hypot(...tokens[i].map((x, k) => x - tokens[to.arraySync()[row][i]][k]));
      const anchors = [...tokens.keys()].filter((i) => valid.arraySync()[row][i]);
      return mean(anchors.map((i) => Math.max(0, distance(i, positives) - distance(i, negatives) + margin)));
    });
    expectClose(contrastiveLoss(states, groups, createRandom(seed), margin), expected);
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test('the loss matches its numeric gradients', () => {
  const states = createRandom(0).normal([2, 6, 3]);
  const loss = ({ states }) => contrastiveLoss(states, groups, createRandom(1));
  expectNumericGradients(loss, { states }, { samples: 36, tolerance: 3e-4 });
});

test('at distance 0 the loss is the margin, and its gradient is finite', () => {
  const { value, grad } = tf.valueAndGrad((states) => contrastiveLoss(states, groups, createRandom(0)))(
    tf.ones([2, 6, 3]),
  );
  expectClose(value, [0.1, 0.1]);
  expect(valuesOf(grad).every(Number.isFinite)).toBe(true);
});

test('an example with one group has no loss', () => {
  expectClose(contrastiveLoss(createRandom(0).normal([1, 3, 2]), integers([[0, 0, -1]]), createRandom(0)), [0], 0);
});
