import fc from 'fast-check';
import { expect, test } from 'vitest';
import { expectClose, valuesOf } from '../../../tests/numeric.js';
import { mean } from '../../../tests/plain.js';
import { createGenerator, createRandom, drawNoise, shuffled } from './index.js';

const take = (seed, length) => Array.from({ length }, createGenerator(seed));
const shareOf = (values, holds) => mean(values.map((value) => Number(holds(value))));

test('a seed gives the same numbers in [0, 1), which float32 holds exactly', () => {
  const property = fc.property(fc.array(fc.integer()), (seed) => {
    const values = take(seed, 20);
    expect(take(seed, 20)).toEqual(values);
    expect(values.every((value) => value >= 0 && value < 1 && Math.fround(value) === value)).toBe(true);
  });
  fc.assert(property, { seed: 1 });
});

test('neighbouring seeds give streams that are all different', () => {
  const seeds = Array.from({ length: 900 }, (_, i) => [i % 30, Math.floor(i / 30)]);
  const streams = [0, [0, 0, 0], ...seeds].map((seed) => String(take(seed, 2)));
  expect(new Set(streams).size).toBe(streams.length);
});

test.for([
  ['successive numbers', (next) => [next(), next()]],
  ['the first numbers of successive steps', (_, i) => [take([3, 2 * i], 1)[0], take([3, 2 * i + 1], 1)[0]]],
])('%s are uniform and independent', ([, pair]) => {
  const next = createGenerator(0);
  const counts = Array(100).fill(0);
  for (let i = 0; i < 20_000; i++) {
    const [x, y] = pair(next, i);
    counts[10 * Math.floor(10 * x) + Math.floor(10 * y)]++;
  }
  // Chi-squared with 99 degrees of freedom passes 149 once in a thousand.
  expect(counts.reduce((sum, count) => sum + (count - 200) ** 2 / 200, 0)).toBeLessThan(149);
});

test('normal noise has the quantiles of a Gaussian', () => {
  const values = valuesOf(drawNoise(0, 0, 'normal', [40_000]));
  const below = [-2, -1, 0, 1, 2].map((limit) => shareOf(values, (value) => value < limit));
  expectClose(below, [0.0228, 0.1587, 0.5, 0.8413, 0.9772], 0.007);
});

test('createRandom numbers its draws, whatever their distribution', () => {
  const random = createRandom([4, 2]);
  expectClose(random.normal([2, 3]), drawNoise([4, 2], 0, 'normal', [2, 3]), 0);
  expectClose(random.uniform([5]), drawNoise([4, 2], 1, 'uniform', [5]), 0);
});

test('shuffled gives every order equally often, and leaves its input alone', () => {
  const items = Object.freeze(['a', 'b', 'c']);
  const orders = Array.from({ length: 6000 }, (_, seed) => shuffled(items, seed).join(''));
  const shares = ['abc', 'acb', 'bac', 'bca', 'cab', 'cba'].map((order) => shareOf(orders, (each) => each === order));
  expectClose(shares, Array(6).fill(1 / 6), 0.015);
});
