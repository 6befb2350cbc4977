import type * as tf from '@tensorflow/tfjs';
import { type Distribution, drawNoise, type Seed } from './generator.js';
import { toTensor } from './params.js';

/** A model's only source of noise. `tf.randomUniform` would be frozen into a compiled graph; this is not. */
export type Random = Record<Distribution, (shape: number[]) => tf.Tensor>;

/** Numbers the draws in the order that they are asked for. */
export function randomFrom(source: (draw: number, distribution: Distribution, shape: number[]) => tf.Tensor): Random {
  let draws = 0;
  return { uniform: (shape) => source(draws++, 'uniform', shape), normal: (shape) => source(draws++, 'normal', shape) };
}

export function createRandom(seed: Seed): Random {
  return randomFrom((...request) => toTensor(drawNoise(seed, ...request)));
}
