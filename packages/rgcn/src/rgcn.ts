import {
  composite,
  type Dropout,
  dropout,
  gelu,
  initLinear,
  type LinearParams,
  linear,
  type Random,
  type Tensors,
} from '@adduce/nn';
import * as tf from '@tensorflow/tfjs';

export interface RgcnLayerParams {
  /** What a node keeps of itself. */
  self: LinearParams;
  /** `[R, outputs, inputs]`; with `coefficients`, a matrix for each basis instead. */
  weights: tf.Tensor;
  /** `[R, bases]`. */
  coefficients?: tf.Tensor;
}

export interface RgcnSizes {
  /** The width of the input, and then of each layer's output. */
  widths: number[];
  relations: number;
  /** Makes each relation's matrix a mix of this many shared ones. */
  bases?: number;
}

export function initRgcn(random: Random, { widths, relations, bases }: RgcnSizes): RgcnLayerParams[] {
  return widths.slice(1).map((outputs, layer) => {
    const matrix = () => initLinear(random, widths[layer], outputs);
    return tf.tidy(() => ({
      self: { ...matrix() },
      weights: tf.stack(Array.from({ length: bases ?? relations }, () => matrix().weight)),
      ...(bases && { coefficients: initLinear(random, bases, relations).weight }),
    }));
  });
}

/** Each layer in turn, with GELU and dropout after each. `[B, N, inputs]` to `[B, N, outputs]`. */
export function rgcn(layers: RgcnLayerParams[], states: tf.Tensor3D, graphs: Tensors, options?: Dropout): tf.Tensor3D {
  return layers.reduce((x, layer) => dropout(gelu(convolve(layer, x, graphs)), options), states);
}

/** One layer, before its activation: W₀h, plus each relation's mean of Wᵣh over the node's neighbours. */
export function convolve(params: RgcnLayerParams, states: tf.Tensor3D, graphs: Tensors): tf.Tensor3D {
  const { weights, coefficients } = params;
  const [batch, nodes, inputs] = states.shape;
  const [relations, outputs] = [(coefficients ?? weights).shape[0], weights.shape[1] as number];
  const matrices = coefficients ? tf.matMul(coefficients, tf.reshape(weights, [weights.shape[0], -1])) : weights;
  // Every node's message for every relation, in one product.
  const offers = tf.matMul(tf.reshape(states, [-1, inputs]), tf.reshape(matrices, [-1, inputs]), false, true);

  const integer = (value: number) => tf.scalar(value, 'int32');
  const firstRows = tf.expandDims(tf.mul(tf.range(0, batch, 1, 'int32'), integer(nodes)), 1);
  const from = tf.add(tf.mul(tf.add(graphs.sources, firstRows), integer(relations)), graphs.relations);
  const to = tf.add(graphs.targets, firstRows);
  const received = deliver(tf.reshape(offers, [-1, outputs]), [from, to, graphs.shares], batch * nodes);
  return tf.add(linear(params.self, states), tf.reshape(received, [batch, nodes, outputs]));
}

/**
 * Adds a share of each `from` row into its `to` row, of `count` rows. Its gradient is the same, the other way. TF.js's
 * own gather gradient and segment sum cost rows × edges when run eagerly, and its scatter has no gradient.
 */
function deliver(rows: tf.Tensor, routes: tf.Tensor[], count: number): tf.Tensor {
  function move(values: tf.Tensor, from: tf.Tensor, to: tf.Tensor, shares: tf.Tensor, size: number) {
    const messages = tf.mul(tf.gather(values, tf.reshape(from, [-1])), tf.reshape(shares, [-1, 1]));
    return tf.scatterND(tf.reshape(to, [-1, 1]), messages, [size, values.shape[1] as number]);
  }
  return composite({
    name: 'deliver',
    inputs: [rows],
    fixed: routes,
    forward: ([rows, from, to, shares]) => move(rows, from, to, shares, count),
    backward: (dy, [rows, from, to, shares]) => [move(dy, to, from, shares, rows.shape[0])],
  });
}
