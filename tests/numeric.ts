import { createRandom, gradientsOf, mapParams, namedParams, shuffled, withParams } from '@adduce/nn';
import * as tf from '@tensorflow/tfjs';
import { expect } from 'vitest';

/** The values of a tensor, a stored array, a typed array, nested lists or a number, in one list. */
export function valuesOf(x): number[] {
  if (typeof x === 'number') return [x];
  if (x instanceof tf.Tensor) return [...x.dataSync()];
  return Array.isArray(x) ? x.flatMap(valuesOf) : [...(x.data ?? x)];
}

/** Each value is within `tolerance` of the expected one, or that share of it where it is over 1. NaN always fails. */
export function expectClose(actual, expected, tolerance = 1e-5, label = 'values') {
  if (actual.shape && expected.shape) expect(actual.shape, label).toEqual(expected.shape);
  const [got, wanted] = [valuesOf(actual), valuesOf(expected)];
  expect(got.length, label).toBe(wanted.length);
  const index = wanted.findIndex((value, i) => !(Math.abs(got[i] - value) <= tolerance * Math.max(1, Math.abs(value))));
  expect(index, `${label}: got ${got[index]} for ${wanted[index]}`).toBe(-1);
}

/** Compares two sets of arrays or tensors, name by name. */
export function expectAllClose(actual, expected, tolerance = 1e-5) {
  expect(Object.keys(actual).sort()).toEqual(Object.keys(expected).sort());
  for (const name of Object.keys(expected)) expectClose(actual[name], expected[name], tolerance, name);
}

/** The same structure with Gaussian values, so that no bias of 0 or gain of 1 can hide a fault. */
export function randomised(params, seed = 0, deviation = 0.5) {
  const random = createRandom(seed);
  return mapParams(params, ({ shape }) => tf.mul(random.normal(shape), deviation));
}

/** Checks the gradient of `fn(inputs)` against central differences, at some elements of each tensor in `inputs`. */
export function expectNumericGradients(fn, inputs, { step = 4e-3, tolerance = 3e-3, samples = 6 } = {}) {
  const tensors = namedParams(inputs);
  // Unequal weights, since a plain sum hides faults: that of a softmax has no gradient at all.
  const weights = createRandom(99).normal(fn(inputs).shape);
  const factors = valuesOf(weights);
  const gradients = gradientsOf(() => tf.sum(tf.mul(fn(inputs), weights)), tensors);

  for (const [name, tensor] of Object.entries(tensors)) {
    const values = valuesOf(tensor);
    const movedBy = (index, change) =>
      tf.tidy(() => {
        const moved = tf.tensor(values.with(index, values[index] + change), tensor.shape);
        const result = valuesOf(fn(withParams(inputs, { [name]: moved })));
        return result.reduce((sum, value, i) => sum + value * factors[i], 0);
      });
    const indexes = shuffled([...values.keys()], 0).slice(0, samples);
    const numeric = indexes.map((index) => (movedBy(index, step) - movedBy(index, -step)) / (2 * step));
    expectClose(tf.gather(tf.reshape(gradients[name], [-1]), indexes), numeric, tolerance, `gradient of ${name}`);
  }
}
