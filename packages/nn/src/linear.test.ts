import { expect, test } from 'vitest';
import { expectClose, valuesOf } from '../../../tests/numeric.js';
import { testLayer } from '../fixtures/pytorch.js';
import { createRandom, initLinear, linear } from './index.js';

testLayer('linear', ({ x, weight, bias }) => linear({ weight, bias }, x));

test('weights start Glorot-uniform, and biases at 0', () => {
  const { weight, bias } = initLinear(createRandom(0), 100, 50);
  expect(weight.shape).toEqual([50, 100]);
  expectClose([Math.min(...valuesOf(weight)), Math.max(...valuesOf(weight))], [-0.2, 0.2], 1e-3);
  expect(valuesOf(bias)).toEqual(Array(50).fill(0));
});
