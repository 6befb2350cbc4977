import {
  attend,
  initLinear,
  initMlp,
  type LinearParams,
  linear,
  type MlpParams,
  mlp,
  type Random,
  splitHeads,
} from '@adduce/nn';
import * as tf from '@tensorflow/tfjs';
import { type AaeParams, type Aggregated, aggregate, EXPERTS, initAae, initGate, mix } from './aae.js';

/** AAE, and the three that LKA's Figure 4 compares it with. */
export const AGGREGATORS = ['aae', 'mlp', 'attention', 'moe'] as const;

export type AggregatorKind = (typeof AGGREGATORS)[number];

export type AggregatorParams =
  | { aae: AaeParams }
  | { mlp: MlpParams }
  | { attention: Record<'query' | 'key' | 'value', LinearParams> }
  | { moe: { experts: MlpParams[]; gate: MlpParams } };

export function initAggregator(random: Random, width: number, kind: AggregatorKind): AggregatorParams {
  const expert = () => initMlp(random, 2 * width, width, width);
  const projection = () => initLinear(random, width, width);
  switch (kind) {
    case 'aae':
      return { aae: initAae(random, width) };
    case 'mlp':
      return { mlp: expert() };
    case 'attention':
      return { attention: { query: projection(), key: projection(), value: projection() } };
    case 'moe':
      return { moe: { experts: EXPERTS.map(expert), gate: initGate(random, width) } };
  }
}

/** Aggregates by whichever kind the parameters were made for. Only attention needs the mask (`[B, M]`) and heads. */
export function aggregateWith(
  params: AggregatorParams,
  claim: tf.Tensor3D,
  table: tf.Tensor3D,
  { mask, heads }: { mask: tf.Tensor; heads: number },
): Aggregated {
  if ('aae' in params) return aggregate(params.aae, claim, table);
  if ('attention' in params) {
    const { query, key, value } = params.attention;
    const project = (projection: LinearParams, x: tf.Tensor) => splitHeads(linear(projection, x), heads);
    return { state: attend(project(query, claim), project(key, table), project(value, table), { mask }) };
  }
  const both = tf.concat([claim, table], -1);
  if ('mlp' in params) return { state: mlp(params.mlp, both) };
  const experts = params.moe.experts.map((expert) => mlp(expert, both));
  return mix(experts, mlp(params.moe.gate, both));
}
