import {
  type Arrays,
  attend,
  binaryDivergence,
  crossEntropy,
  drawNoise,
  dropout,
  gelu,
  layerNorm,
  linear,
  maskedMean,
  mlp,
  splitHeads,
  stopGradient,
  type Tensors,
  toTensor,
} from '@adduce/nn';
import * as tf from '@tensorflow/tfjs';
import { type Comparison, floats, ints, normal } from './compare.js';
import { together } from './expressions.js';

const WIDTH = 8;
const HEADS = 2;
const axes = ['batch', 'length'];

/** Each example is one token shorter than the last, down to a single token. */
export function batchOf(batch: number, length: number): Arrays {
  const real = (token: number) => Number(token % length < Math.max(1, length - Math.floor(token / length)));
  const tokens = [...Array(batch * length).keys()];
  const classes = (count: number) => tokens.slice(0, count).map((token) => (token * token + batch) % 3);
  return {
    x: { ...normal(batch + length, batch, length, WIDTH), axes },
    mask: { ...floats(tokens.map(real), [batch, length]), axes },
    ids: { ...ints(classes(tokens.length), [batch, length]), axes },
    labels: { ...ints(classes(batch)), axes: ['batch'] },
  };
}

const params = { weight: normal(1, WIDTH, WIDTH), bias: normal(2, WIDTH), gain: normal(3, WIDTH) };
const project = ({ weight, bias }: Tensors, x: tf.Tensor) => linear({ weight: tf.mul(weight, 0.3), bias }, x);
const heads = (x: tf.Tensor) => splitHeads(x, HEADS);

const everyLayer = together(
  {
    attention: ({ x, mask }) => attend(heads(x), heads(tf.tanh(x)), heads(tf.neg(x)), { mask }),
    binaryDivergence: ({ x }) => binaryDivergence(tf.clipByValue(tf.square(x), 0, 0.9), x),
    crossEntropy: ({ x, labels }) => crossEntropy(tf.mean(x, 1), labels),
    dropout: ({ x }, random) => dropout(x, { rate: 0.25, random }),
    gelu: ({ x }) => gelu(x),
    layerNorm: ({ x, gain, bias }) => layerNorm({ weight: gain, bias }, x),
    linear: (inputs) => project(inputs, inputs.x),
    maskedMean: ({ x, mask }) => maskedMean(x, mask),
    mlp({ x, weight, bias }) {
      const layer = { weight: tf.mul(weight, 0.3), bias };
      return mlp({ hidden: layer, output: layer }, x);
    },
    noise: ({ x }, random) => tf.add(tf.mul(x, random.uniform(x.shape)), random.normal([WIDTH])),
    stopGradient: ({ x }) => tf.mul(x, stopGradient(x)),
    'attention with a bias and dropout'({ x, mask }, random) {
      const bias = tf.tanh(tf.matMul(heads(tf.abs(x)), heads(x), false, true));
      return attend(heads(x), heads(x), heads(x), { mask, bias, scale: 0.2, dropout: { rate: 0.25, random } });
    },
    'layerNorm of equal values': ({ x, gain, bias }) => layerNorm({ weight: gain, bias }, tf.mul(x, 0), 0.01),
  },
  // An engine may fuse these, since no gradient is taken.
  {
    'attention alone': ({ x, mask }) => attend(heads(tf.mean(x, 1, true)), heads(x), heads(tf.neg(x)), { mask }),
    'attention alone, with a bias'({ x, mask }) {
      const bias = tf.tanh(tf.matMul(heads(tf.abs(x)), heads(x), false, true));
      return attend(heads(x), heads(tf.tanh(x)), heads(x), { mask, bias, scale: 0.2 });
    },
    'attention alone, with no keys': ({ x, mask }) =>
      tf.mul(attend(heads(x), heads(x), heads(x), { mask: tf.mul(mask, 0) }), 0),
  },
);

const withoutAxes = (arrays: Arrays): Arrays =>
  Object.fromEntries(Object.entries(arrays).map(([name, { axes: _, ...array }]) => [name, array]));

/** The same inputs twice, under two seeds. */
export const layers: Comparison = {
  fn: everyLayer,
  runs: Array(2).fill({ ...params, ...withoutAxes(batchOf(3, 5)) }),
};

const sizes = [batchOf(2, 5), batchOf(1, 1), batchOf(4, 1), batchOf(1, 9)];

export const layersAtAnySize: Comparison = { fn: everyLayer, runs: sizes.map((batch) => ({ ...params, ...batch })) };

export const shapesAtAnySize: Comparison = {
  runs: sizes.map((batch) => ({ table: normal(4, 20, WIDTH), unused: normal(5, 2), ...batch })),
  fn: together(
    {
      concat: ({ x }) => tf.concat([x, tf.square(x)], 1),
      flatten: ({ x }) => tf.reshape(x, [-1]),
      mean: ({ x }) => tf.mean(x, [0, 1]),
      pad: ({ x }) =>
        tf.pad(
          x,
          [x.shape[1] as number, 1, 0].map((size): [number, number] => [size, 0]),
        ),
      'all but the first token': ({ x }) => tf.slice(x, [0, 1, 0]),
      'rows of a table': ({ table, x }) => tf.add(x, tf.slice(table, 0, x.shape[1])),
      'look-up': ({ table, ids }) => tf.gather(table, tf.reshape(ids, [-1])),
      'pairs of tokens': ({ x }) => tf.reshape(tf.matMul(x, x, false, true), [x.shape[0], -1]),
    },
    {
      count: ({ mask }) => tf.scalar(mask.size),
      positions: ({ mask }) => tf.range(0, mask.shape[1] as number, 1, 'int32'),
      tile: ({ table, x }) => tf.tile(table, [x.shape[0], 1]),
      where: ({ x, mask }) => tf.where(tf.expandDims(tf.greater(mask, 0), 2), x, -1),
    },
  ),
};

const WIDE = 128;

/** Weights that the function closes over, wide enough for int8's blocks and large enough to be kept out of a graph. */
export const frozenWeights: Comparison = {
  runs: sizes,
  fn({ ids, mask }) {
    const frozen = (seed: number, ...shape: number[]) => {
      const array = drawNoise(seed, 0, 'uniform', shape);
      return toTensor({ ...array, data: (array.data as Float32Array).map((value) => (value - 0.5) / 4) });
    };
    const layer = (seed: number, outputs: number) => ({
      weight: frozen(seed, outputs, WIDE),
      bias: frozen(0, outputs),
    });
    const x = layerNorm({ weight: tf.ones([WIDE]), bias: frozen(1, WIDE) }, tf.gather(frozen(2, 40, WIDE), ids));
    const [query, key, value] = [3, 4, 5].map((seed) => heads(linear(layer(seed, WIDE), x)));
    const attended = tf.add(x, attend(query, key, value, { mask }));
    return { attended, logits: mlp({ hidden: layer(6, WIDE), output: layer(7, 3) }, attended) };
  },
};
