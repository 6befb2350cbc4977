import type * as tf from '@tensorflow/tfjs';
import { gelu } from './gelu.js';
import { initLinear, type LinearParams, linear } from './linear.js';
import type { Random } from './random.js';

export interface MlpParams {
  hidden: LinearParams;
  output: LinearParams;
}

export function initMlp(random: Random, inputs: number, hidden: number, outputs: number): MlpParams {
  return { hidden: initLinear(random, inputs, hidden), output: initLinear(random, hidden, outputs) };
}

/** Linear, GELU, linear, on the last axis. */
export function mlp<T extends tf.Tensor>(params: MlpParams, x: T): T {
  return linear(params.output, gelu(linear(params.hidden, x)));
}
