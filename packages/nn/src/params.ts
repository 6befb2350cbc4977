import * as tf from '@tensorflow/tfjs';
import { type Arrays, mapValues, type NdArray, takeArray } from './array.js';

export type Tensors = Record<string, tf.Tensor>;

/** Shares the array's memory. */
export function toTensor<T extends tf.Tensor = tf.Tensor>({ data, shape, dtype }: NdArray): T {
  return tf.tensor(data, shape, dtype === 'uint8' ? 'int32' : dtype) as T;
}

export function toArray(tensor: tf.Tensor): NdArray {
  return { dtype: tensor.dtype as NdArray['dtype'], shape: tensor.shape, data: tensor.dataSync() };
}

export function toTensors(arrays: Arrays): Tensors {
  return mapValues(arrays, (array) => toTensor(array));
}

/** Parameters are tensors in nested objects and arrays. A tensor's name is its path, such as `layers.0.query.weight`. */
export function mapParams<Params>(params: Params, map: (tensor: tf.Tensor, name: string) => tf.Tensor): Params {
  function visit(node: unknown, path: string[]): unknown {
    if (node instanceof tf.Tensor) return map(node, path.join('.'));
    if (Array.isArray(node)) return node.map((child, index) => visit(child, [...path, String(index)]));
    if (typeof node !== 'object' || node === null) return node;
    return mapValues(node as Record<string, unknown>, (child, key) => visit(child, [...path, key]));
  }
  return visit(params, []) as Params;
}

export function namedParams(params: unknown): Tensors {
  const named: Tensors = {};
  mapParams(params, (tensor, name) => (named[name] = tensor));
  return named;
}

/** Swaps in the named tensors, and keeps the rest. */
export function withParams<Params>(params: Params, replacements: Tensors): Params {
  return mapParams(params, (tensor, name) => replacements[name] ?? tensor);
}

export function paramsToArrays(params: unknown): Arrays {
  return mapValues(namedParams(params), toArray);
}

/** Fills the structure of `template` with stored values. */
export function paramsFromArrays<Params>(template: Params, arrays: Arrays): Params {
  return mapParams(template, ({ shape }, name) => toTensor(takeArray(arrays, name, shape)));
}
