import * as tf from '@tensorflow/tfjs';
import { expect, test } from 'vitest';
import { namedParams, paramsFromArrays, paramsToArrays, withParams } from './index.js';

const params = { layers: [{ weight: tf.tensor([[1, 2]]) }, { weight: tf.tensor([3]) }], absent: undefined };

test('a tensor is named by its path', () => {
  expect(Object.keys(namedParams(params))).toEqual(['layers.0.weight', 'layers.1.weight']);
});

test('withParams swaps only the named tensors, in a copy', () => {
  const { layers } = withParams(params, { 'layers.1.weight': tf.tensor([9]) });
  expect(layers.map(({ weight }) => weight.arraySync())).toEqual([[[1, 2]], [9]]);
  expect(params.layers[1].weight.arraySync()).toEqual([3]);
});

test('stored values fill a template', () => {
  const template = { layers: [{ weight: tf.zeros([1, 2]) }] };
  expect(paramsFromArrays(template, paramsToArrays(params)).layers[0].weight.arraySync()).toEqual([[1, 2]]);
});

test('a missing or misshapen weight is named', () => {
  const arrays = paramsToArrays({ head: tf.zeros([2, 1]) });
  expect(() => paramsFromArrays({ gate: tf.zeros([2]) }, arrays)).toThrow('The weights lack gate.');
  expect(() => paramsFromArrays({ head: tf.zeros([1, 2]) }, arrays)).toThrow(/head has the shape \[2,1\].*\[1,2\]/);
});
