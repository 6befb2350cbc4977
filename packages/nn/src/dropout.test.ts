import * as tf from '@tensorflow/tfjs';
import { expect, test } from 'vitest';
import { expectClose, expectNumericGradients, valuesOf } from '../../../tests/numeric.js';
import { mean } from '../../../tests/plain.js';
import { createRandom, dropout } from './index.js';

const ones = tf.ones([4, 50, 200]);
const dropped = (rate, random) => valuesOf(dropout(ones, { rate, random }));

test('it does nothing at inference, or at a rate of 0', () => {
  expect(dropout(ones)).toBe(ones);
  expect(dropout(ones, { rate: 0, random: createRandom(0) })).toBe(ones);
});

test.for([0.1, 0.5, 0.8])('it zeroes a share of %f, and scales up the rest', (rate) => {
  const values = dropped(rate, createRandom(0));
  expectClose([...new Set(values)].sort(), [0, 1 / (1 - rate)]);
  expectClose(mean(values.map((value) => Number(value === 0))), rate, 0.015);
});

test('every position is dropped at the rate, over many calls', () => {
  const random = createRandom(0);
  const calls = Array.from({ length: 1000 }, () => dropout(tf.ones([2, 3]), { rate: 0.3, random }));
  expectClose(tf.mean(tf.equal(tf.stack(calls), 0), 0), Array(6).fill(0.3), 0.05);
});

test('a seed fixes the mask; another seed, call or row has its own', () => {
  const random = createRandom([0, 1]);
  const first = dropped(0.5, random);
  const agreement = (other) => mean(other.map((value, i) => Number(value === first[i])));
  expect(agreement(dropped(0.5, createRandom([0, 1])))).toBe(1);
  expectClose([dropped(0.5, random), dropped(0.5, createRandom([0, 2]))].map(agreement), [0.5, 0.5], 0.02);
  expect(new Set(tf.tensor(first, [200, 200]).arraySync().map(String)).size).toBeGreaterThan(50);
});

test('it matches its numeric gradients', () => {
  const x = createRandom(0).normal([3, 4]);
  expectNumericGradients(({ x }) => dropout(x, { rate: 0.4, random: createRandom(1) }), { x }, { samples: 12 });
});
