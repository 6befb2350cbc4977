import * as tf from '@tensorflow/tfjs';
import { expect, test } from 'vitest';
import { expectClose, valuesOf } from '../../../tests/numeric.js';
import { testLayer } from '../fixtures/pytorch.js';
import { attend, createRandom, splitHeads } from './index.js';

const mask = tf.tensor([1, 1, 1, 1, 0, 1, 1, 0], [2, 4]);

function attention({ query, key, value }, options) {
  return attend(...[query, key, value].map((x) => splitHeads(x, 2)), { mask, ...options });
}

testLayer('attention', (inputs) => attention(inputs));
testLayer('biasedAttention', (inputs) => attention(inputs, { bias: inputs.bias, scale: 0.3 }));

const x = createRandom(0).normal([2, 4, 6]);

test('a masked key counts for nothing, however large', () => {
  const loud = tf.add(x, tf.expandDims(tf.mul(tf.sub(1, mask), 1e4), 2));
  expectClose(attention({ query: x, key: loud, value: loud }), attention({ query: x, key: x, value: x }), 0);
});

test('a row with no keys is finite', () => {
  const result = attention({ query: x, key: x, value: x }, { mask: tf.zerosLike(mask) });
  expect(valuesOf(result).every(Number.isFinite)).toBe(true);
});

test('dropout falls on the weights', () => {
  const [zeros, ones] = [tf.zerosLike(x), tf.onesLike(x)];
  const options = { mask: tf.onesLike(mask), dropout: { rate: 0.5, random: createRandom(0) } };
  // Four keys weigh 1/4 each, and 1/2 each where they are kept.
  const seen = new Set(valuesOf(attention({ query: zeros, key: zeros, value: ones }, options)));
  expect(seen.size).toBeGreaterThan(2);
  for (const value of seen) expect([0, 0.5, 1, 1.5, 2]).toContain(value);
});
