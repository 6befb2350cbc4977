import {
  attend,
  type Dropout,
  dropout,
  initLayerNorm,
  initLinear,
  type LayerNormParams,
  type LinearParams,
  layerNorm,
  linear,
  type Random,
  splitHeads,
} from '@adduce/nn';
import * as tf from '@tensorflow/tfjs';

type AttentionParams = Record<'query' | 'key' | 'value', LinearParams>;

export interface InteractionParams {
  claim: AttentionParams;
  table: AttentionParams;
  /** With this, each step adds to the state and normalises it. Without, it replaces the state, as published. */
  norm?: LayerNormParams;
}

export interface InteractionOptions {
  /** `[B, M]`: 1 on the claim's tokens. */
  claimMask: tf.Tensor;
  /** `[B, M]`: 1 on the table's tokens. */
  tableMask: tf.Tensor;
  steps: number;
  heads: number;
  /** Joins what was read from the claim and from the table. A `gate`, if it has one, is passed on. */
  aggregate(claim: tf.Tensor3D, table: tf.Tensor3D): { state: tf.Tensor3D; gate?: tf.Tensor3D };
  dropout?: Dropout;
}

export function initInteraction(random: Random, width: number, { residual = false } = {}): InteractionParams {
  const projection = () => initLinear(random, width, width);
  const attention = () => ({ query: projection(), key: projection(), value: projection() });
  return { claim: attention(), table: attention(), norm: residual ? initLayerNorm(width) : undefined };
}

/** At each step, attends to the claim, then with that result to the table (LKA eq. 5, 6). `[B, M, D]` in and out. */
export function interact(
  params: InteractionParams,
  states: tf.Tensor3D,
  options: InteractionOptions,
): { state: tf.Tensor3D; gates: tf.Tensor3D[] } {
  const project = (projection: LinearParams, x: tf.Tensor) => splitHeads(linear(projection, x), options.heads);
  function reader({ query, key, value }: AttentionParams, mask: tf.Tensor) {
    const [keys, values] = [project(key, states), project(value, states)];
    return (x: tf.Tensor) => attend(project(query, x), keys, values, { mask });
  }
  const readClaim = reader(params.claim, options.claimMask);
  const readTable = reader(params.table, options.tableMask);

  let state = states;
  const gates: tf.Tensor3D[] = [];
  for (let step = 0; step < options.steps; step++) {
    const claim = readClaim(state);
    const next = options.aggregate(claim, readTable(claim));
    const update = dropout(next.state, options.dropout);
    state = params.norm ? layerNorm(params.norm, tf.add<tf.Tensor3D>(state, update)) : update;
    if (next.gate) gates.push(next.gate);
  }
  return { state, gates };
}
