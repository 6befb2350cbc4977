import * as tf from '@tensorflow/tfjs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { evaluateSize } from './size.js';
import { trace } from './trace.js';

const inputs = { x: { dtype: 'float32', shape: ['rows', 'columns'] } };

test('any size of degree 2 in the named axes holds far from the traced sizes', async () => {
  const coefficients = fc.array(fc.nat(3), { minLength: 6, maxLength: 6 });
  const size = fc.integer({ min: 1, max: 600 });
  const holds = fc.asyncProperty(coefficients, size, size, async ([a, b, c, d, e, f], rows, columns) => {
    const sizeAt = (m, n) => 1 + a + b * m + c * n + d * m * m + e * m * n + f * n * n;
    const { outputs } = await trace(({ x }) => ({ y: tf.zeros([sizeAt(...x.shape)]) }), inputs);
    expect(evaluateSize(outputs.y.shape[0], { rows, columns })).toBe(sizeAt(rows, columns));
  });
  await fc.assert(holds, { seed: 1, numRuns: 30 });
});

test.each([
  ['a cubic size', ({ x }) => tf.zeros([x.shape[0] ** 3]), 'depends on the size'],
  ['a branch on a size', ({ x }) => (x.shape[0] % 2 ? tf.exp(x) : tf.abs(x)), 'depends on the size'],
  ['a constant from a size', ({ x }) => tf.mul(x, Math.sqrt(x.shape[1])), 'depends on the size'],
  ['a value that is read', ({ x }) => tf.scalar(x.dataSync()[0]), 'cannot read'],
  ['frozen noise', () => tf.randomUniform([2]), 'same numbers'],
  ['an unknown kernel', ({ x }) => tf.acosh(x), 'Acosh cannot be compiled'],
])('%s is refused', async (_, fn, message) => {
  await expect(trace((tensors) => ({ y: fn(tensors) }), inputs)).rejects.toThrow(message);
});
