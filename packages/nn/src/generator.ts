import { type NdArray, sizeOf } from './array.js';

/** Several numbers name a stream of their own, such as `[seed, step]`. */
export type Seed = number | readonly number[];

export type Distribution = 'uniform' | 'normal';

const GOLDEN_RATIO = 0x9e3779b9;

/** MurmurHash3's finaliser. */
function scramble(value: number): number {
  const first = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35);
  return second ^ (second >>> 16);
}

/** Seeded uniform numbers in [0, 1). They have 24 bits, so float32 holds them exactly. */
export function createGenerator(seed: Seed): () => number {
  const key = [seed].flat().reduce((hash, part) => scramble((hash + GOLDEN_RATIO) ^ scramble(part)), 1);
  let counter = key;
  return () => {
    counter = (counter + GOLDEN_RATIO) | 0;
    return (scramble(counter ^ key) >>> 8) / 2 ** 24;
  };
}

/** The values of a seed's `draw`th random tensor. Eager and compiled code both get their noise here, so they agree. */
export function drawNoise(seed: Seed, draw: number, distribution: Distribution, shape: number[]): NdArray {
  const next = createGenerator([seed, draw].flat());
  const data = new Float32Array(sizeOf(shape));
  if (distribution === 'uniform') for (let i = 0; i < data.length; i++) data[i] = next();
  else {
    for (let i = 0; i < data.length; i++)
      data[i] = Math.sqrt(-2 * Math.log(1 - next())) * Math.cos(2 * Math.PI * next());
  }
  return { dtype: 'float32', shape, data };
}

export function shuffled<T>(items: readonly T[], seed: Seed): T[] {
  const next = createGenerator(seed);
  const result = [...items];
  for (let i = result.length - 1; i > 0; i--) {
    const j = Math.floor(next() * (i + 1));
    [result[i], result[j]] = [result[j], result[i]];
  }
  return result;
}
