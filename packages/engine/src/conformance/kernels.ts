import * as tf from '@tensorflow/tfjs';
import { bools, type Comparison, floats, ints, normal } from './compare.js';
import { together } from './expressions.js';

const positive = (x: tf.Tensor) => tf.add(tf.abs(x), 0.5);

export const unary: Comparison = {
  runs: [{ x: normal(1, 3, 5), far: floats([-200, -90, -20, 0, 20, 90, 200]) }],
  fn: together(
    {
      abs: ({ x }) => tf.abs(x),
      clip: ({ x }) => tf.clipByValue(x, -0.5, 0.7),
      erf: ({ x }) => tf.erf(x),
      exp: ({ x }) => tf.exp(x),
      floor: ({ x }) => tf.floor(x),
      log: ({ x }) => tf.log(positive(x)),
      log1p: ({ x }) => tf.log1p(positive(x)),
      neg: ({ x }) => tf.neg(x),
      reciprocal: ({ x }) => tf.reciprocal(positive(x)),
      relu: ({ x }) => tf.relu(x),
      rsqrt: ({ x }) => tf.rsqrt(positive(x)),
      sigmoid: ({ x }) => tf.sigmoid(x),
      sign: ({ x }) => tf.sign(x),
      softplus: ({ x }) => tf.softplus(x),
      sqrt: ({ x }) => tf.sqrt(positive(x)),
      square: ({ x }) => tf.square(x),
      step: ({ x }) => tf.step(x, 0.25),
      tanh: ({ x }) => tf.tanh(x),
      'erf far from 0': ({ far }) => tf.erf(far),
      'sigmoid far from 0': ({ far }) => tf.sigmoid(far),
      'softmax far from 0': ({ far }) => tf.softmax(far),
      'softplus far from 0': ({ far }) => tf.softplus(far),
      'tanh far from 0': ({ far }) => tf.tanh(far),
    },
    {
      'log1p near 0': ({ x }) => tf.mul(tf.log1p(tf.mul(x, 1e-7)), 1e7),
      'sign of 0': ({ far }) => tf.sign(far),
    },
  ),
};

export const binary: Comparison = {
  runs: [
    {
      x: normal(1, 2, 3, 4),
      y: normal(2, 2, 3, 4),
      column: normal(3, 3, 1),
      scalar: floats([1.5], []),
      chosen: bools([1, 0, 0, 1, 1, 0], [2, 3, 1]),
    },
  ],
  fn: together(
    {
      add: ({ x, column }) => tf.add(x, column),
      addN: ({ x, y }) => tf.addN([x, y, x]),
      div: ({ x, column }) => tf.div(x, positive(column)),
      maximum: ({ x, y }) => tf.maximum(y, x),
      minimum: ({ x, y }) => tf.minimum(x, y),
      mul: ({ x, scalar }) => tf.mul(scalar, x),
      pow: ({ x, column }) => tf.pow(positive(x), column),
      squaredDifference: ({ x, y }) => tf.squaredDifference(x, y),
      sub: ({ x, column }) => tf.sub(column, x),
      where: ({ x, y, chosen }) => tf.where(chosen, x, y),
      'cube of a negative': ({ x }) => tf.pow(x, 3),
      'product with larger ones': ({ column }) => tf.mul(column, tf.ones([2, 3, 4])),
      'where, by a vector': ({ x, column }) => tf.where(tf.tensor1d([1, 0, 0, 1], 'bool'), x, column),
    },
    {
      and: ({ x, column }) => tf.logicalAnd(tf.greater(x, 0), tf.less(column, 0)),
      equal: ({ x, y }) => tf.equal(tf.maximum(x, y), x),
      greaterEqual: ({ x, y }) => tf.greaterEqual(x, tf.maximum(x, y)),
      lessEqual: ({ x, y }) => tf.lessEqual(x, tf.minimum(x, y)),
      notEqual: ({ x, y }) => tf.notEqual(tf.maximum(x, y), x),
      or: ({ x, y }) => tf.logicalOr(tf.greater(x, 0), tf.logicalNot(tf.less(y, 0))),
    },
  ),
};

export const reductions: Comparison = {
  runs: [{ x: normal(1, 2, 3, 4), ties: floats([1, 3, 3, 2, 2, 0], [2, 3]) }],
  fn: together(
    {
      logSoftmax: ({ x }) => tf.logSoftmax(x),
      logSumExp: ({ x }) => tf.logSumExp(x, 1),
      max: ({ x }) => tf.max(x, -1),
      mean: ({ x }) => tf.mean(x, [0, 2], true),
      min: ({ x }) => tf.min(x, 2, true),
      softmax: ({ x }) => tf.softmax(x),
      sum: ({ x }) => tf.sum(x, 1),
      'mean of all': ({ x }) => tf.mean(x),
      'sum of a scalar': ({ x }) => tf.sum(tf.sum(x)),
    },
    {
      argMax: ({ x }) => tf.argMax(x, 1),
      'argMax of ties': ({ ties }) => tf.argMax(ties, -1),
      'max of the first axis': ({ x }) => tf.max(x, 0),
    },
  ),
};

const face = (x: tf.Tensor) => tf.unstack(x)[0];

export const products: Comparison = {
  runs: [{ x: normal(1, 2, 3, 4), y: normal(2, 2, 4, 5), z: normal(3, 2, 5, 3), deep: normal(4, 2, 2, 3, 4) }],
  fn: together(
    {
      a·b: ({ x, y }) => tf.matMul(face(x), face(y)),
      a·bᵀ: ({ x }) => tf.matMul(face(x), face(x), false, true),
      aᵀ·b: ({ x }) => tf.matMul(face(x), face(x), true, false),
      aᵀ·bᵀ: ({ x, z }) => tf.matMul(face(x), face(z), true, true),
      'batched a·b': ({ x, y }) => tf.matMul(x, y),
      'batched a·bᵀ': ({ deep }) => tf.matMul(deep, deep, false, true),
      'batched aᵀ·b': ({ x }) => tf.matMul(x, x, true, false),
      'batched aᵀ·bᵀ': ({ x, z }) => tf.matMul(x, z, true, true),
    },
    {
      'a batch by one matrix': ({ x, y }) => tf.matMul(x, face(y)),
      'broadcast batches': ({ deep, y }) => tf.matMul(deep, y),
    },
  ),
};

export const shapes: Comparison = {
  runs: [{ x: normal(1, 2, 3, 4), y: normal(2, 2, 3, 4), rows: normal(3, 5, 3), ids: ints([2, 0, 2, 1, 2]) }],
  fn: together(
    {
      clone: ({ x }) => tf.clone(x),
      concat: ({ x, y }) => tf.concat([x, y, x], -2),
      expandDims: ({ x }) => tf.expandDims(x, -1),
      gather: ({ rows, ids }) => tf.gather(rows, ids),
      pad: ({ rows }) => tf.pad(rows, Array(2).fill([1, 2])),
      reshape: ({ x }) => tf.reshape(x, [4, -1]),
      segmentSum: ({ rows, ids }) => tf.unsortedSegmentSum(rows, ids as tf.Tensor1D, 4),
      slice: ({ x }) => tf.slice(x, [1, 0, 1], [1, -1, 2]),
      split: ({ x }) => tf.concat(tf.split(x, [1, 3], 2).reverse(), 2),
      stack: ({ x, y }) => tf.stack([x, y], 1),
      tile: ({ rows }) => tf.tile(rows, [2, 3]),
      transpose: ({ x }) => tf.transpose(x, [2, 0, 1]),
      unstack: ({ x }) => tf.stack(tf.unstack(x, 1).reverse()),
      'gather on an inner axis': ({ x, ids }) => tf.gather(x, ids, 1),
      'pad with a value': ({ rows }) => tf.pad(rows, Array(2).fill([0, 1]), -7),
      'segmentSum with negative ids': ({ rows, ids }) =>
        tf.unsortedSegmentSum(rows, tf.sub<tf.Tensor1D>(ids, tf.scalar(1, 'int32')), 3),
    },
    {
      fill: () => tf.fill([2, 3], 2.5),
      oneHot: ({ ids }) => tf.oneHot(ids, 4, 5, -1),
      scatter: ({ rows, ids }) => tf.scatterND(tf.expandDims(ids, 1), rows, [4, 3]),
      onesLike: ({ x }) => tf.onesLike(x),
      range: () => tf.range(5, -1, -1.5),
      zerosLike: ({ ids }) => tf.zerosLike(ids),
      'an empty slice': ({ x }) => tf.reshape(tf.slice(x, [0, 0, 0], [2, 0, 4]), [4, 2, 0]),
      'an infinite fill': ({ x }) => tf.maximum(x, tf.fill(x.shape, Number.NEGATIVE_INFINITY)),
      'an input as it is': ({ x }) => x,
      'an input again': ({ x }) => x,
      'a constant as it is': () => tf.tensor1d([1, 2, 3]),
      'gather by a matrix': ({ rows, ids }) => tf.gather(rows, tf.stack([ids, ids])),
      'gather by a scalar': ({ rows }) => tf.gather(rows, tf.scalar(3, 'int32')),
      'segmentSum with ids past the end': ({ rows, ids }) => tf.unsortedSegmentSum(rows, ids as tf.Tensor1D, 2),
    },
  ),
};

export const types: Comparison = {
  runs: [
    {
      x: floats([-2.7, -0.5, 0, 0.5, 1.5, 2.7], [2, 3]),
      i: ints([7, -7, 6, 0, -9, 100_000_001], [2, 3]),
      j: ints([2, 2, -3, 5, -4, 3], [2, 3]),
      p: bools([1, 0, 1, 0, 0, 0], [2, 3]),
      q: bools([1, 1, 0, 0, 1, 0], [2, 3]),
    },
  ],
  fn: together(
    {},
    {
      'bool to float': ({ p }) => tf.cast(p, 'float32'),
      'bool to int': ({ p }) => tf.cast(p, 'int32'),
      'float to bool': ({ x }) => tf.cast(x, 'bool'),
      'float to int': ({ x }) => tf.cast(x, 'int32'),
      'int to bool': ({ i }) => tf.cast(i, 'bool'),
      'int abs': ({ j }) => tf.abs(j),
      'int argMax': ({ j }) => tf.argMax(j, 1),
      'int arithmetic': ({ i, j }) => tf.sub(tf.add(tf.mul(i, j), tf.neg(i)), tf.square(j)),
      'int clip': ({ j }) => tf.clipByValue(j, -1, 2),
      'int comparison': ({ i, j }) => tf.logicalOr(tf.less(i, j), tf.equal(j, tf.scalar(3, 'int32'))),
      'int division': ({ i, j }) => tf.div(i, j),
      'int extremes': ({ i, j }) => tf.add(tf.max(tf.minimum(i, j), 1), tf.min(tf.maximum(i, j), 1)),
      'int matMul': ({ j }) => tf.matMul(j, j, false, true),
      'int mean': ({ j }) => tf.mean(j, 1),
      'int pad': ({ i }) => tf.pad(i, Array(2).fill([1, 0])),
      'int pow': ({ j }) => tf.pow(j, tf.scalar(3, 'int32')),
      'int range': () => tf.range(2, 11, 3, 'int32'),
      'int relu': ({ i }) => tf.relu(i),
      'int segmentSum': ({ j }) => tf.unsortedSegmentSum(j, tf.tensor1d([1, 1], 'int32'), 2),
      'int sign': ({ i }) => tf.sign(i),
      'int step': ({ j }) => tf.step(j),
      'int sum': ({ j }) => tf.sum(j, 0),
      'int where': ({ p, i, j }) => tf.where(p, i, j),
      'bool all': ({ q }) => tf.all(q, 0),
      'bool any': ({ p }) => tf.any(p, 1),
      'bool argMax': ({ q }) => tf.argMax(q, 1),
      'bool comparison': ({ p, q }) => tf.stack([tf.equal(p, q), tf.greater(p, q)]),
      'bool fills': ({ p }) => tf.concat([tf.onesLike(p), tf.zeros([2, 3], 'bool'), tf.fill([2, 3], 1, 'bool')]),
      'bool layout': ({ p }) => tf.gather(tf.tile(tf.transpose(tf.slice(p, [0, 1])), [2, 1]), [3, 0]),
      'bool max': ({ p }) => tf.max(p, 1),
      'bool pad': ({ p }) => tf.pad(p, Array(2).fill([1, 0])),
      'bool product': ({ p, q }) => tf.mul(p, q),
      'bool sum': ({ p }) => tf.sum(p),
      'bool where': ({ p, q }) => tf.where(q, p, tf.logicalNot(p)),
      'float floorDiv': ({ x }) => tf.floorDiv(x, 0.4),
      'float times bool': ({ x, p }) => tf.mul(x, p),
      'float over int': ({ x, j }) => tf.div(x, j),
      'float or int': ({ p, x, j }) => tf.where(p, j, x),
      'floats, then ints': ({ x, j }) => tf.concat([x, j]),
      'exp of ints': ({ j }) => tf.exp(j),
    },
  ),
};
