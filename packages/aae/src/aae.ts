import {
  initLinear,
  initMlp,
  type LinearParams,
  linear,
  type MlpParams,
  maskedMean,
  mlp,
  type Random,
} from '@adduce/nn';
import * as tf from '@tensorflow/tfjs';

/** In the order of the gate's last axis. */
export const EXPERTS = ['concatenate', 'multiply', 'add', 'subtract'] as const;

/** Gives an example with no real tokens a loss of 0. */
const EPSILON = 1e-10;

export interface AaeParams {
  merge: LinearParams;
  gate: MlpParams;
}

export interface Aggregated {
  /** `[B, M, D]`. */
  state: tf.Tensor3D;
  /** Each expert's share for each token, `[B, M, E]`, where there are experts. */
  gate?: tf.Tensor3D;
}

export function initGate(random: Random, width: number): MlpParams {
  return initMlp(random, 2 * width, Math.ceil(width / 8), EXPERTS.length);
}

export function initAae(random: Random, width: number): AaeParams {
  return { merge: initLinear(random, 2 * width, width), gate: initGate(random, width) };
}

/** Mixes four elementwise experts with a per-token gate (LKA eq. 14–16). `[B, M, D]` in and out. */
export function aggregate(params: AaeParams, claim: tf.Tensor3D, table: tf.Tensor3D): Required<Aggregated> {
  const both = tf.concat([claim, table], -1);
  const experts = [linear(params.merge, both), tf.mul(claim, table), tf.add(claim, table), tf.sub(claim, table)];
  return mix(experts, mlp(params.gate, both));
}

export function mix(experts: tf.Tensor[], gateLogits: tf.Tensor3D): Required<Aggregated> {
  const gate = tf.softmax(gateLogits);
  const shares = tf.split(gate, experts.length, 2);
  return { state: tf.addN(experts.map((expert, index) => tf.mul<tf.Tensor3D>(expert, shares[index]))), gate };
}

/**
 * Keeps every expert in use (Shazeer et al. 2017): the squared coefficient of variation of the experts' totals over an
 * example's real tokens and all steps. Gates are `[B, M, E]`, the mask `[B, M]`, and the result `[B]`.
 */
export function balanceLoss(gates: tf.Tensor3D[], mask: tf.Tensor): tf.Tensor1D {
  const totals = maskedMean<tf.Tensor2D>(tf.addN(gates), mask);
  const mean = tf.mean(totals, 1, true);
  return tf.mean(tf.square(tf.div(tf.sub(totals, mean), tf.add(mean, EPSILON))), 1);
}
