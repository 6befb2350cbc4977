import {
  type Arrays,
  createRandom,
  drawNoise,
  mapValues,
  type NdArray,
  type Seed,
  toArray,
  toTensors,
} from '@adduce/nn';
import * as tf from '@tensorflow/tfjs';
import { compile } from '../compile.js';
import type { Target } from '../target.js';
import type { Traceable } from '../trace.js';

export interface ConformanceCase {
  name: string;
  /** Throws, naming the first value that is wrong. */
  check(target: Target): Promise<void>;
}

/** A function, and the inputs of each run to compare. The first run's arrays declare the inputs. */
export interface Comparison {
  fn: Traceable;
  runs: Arrays[];
}

/** As a share of a value's size plus its tensor's typical size, which counts as at least 1. */
const TOLERANCES: Record<Target['precision'], number> = { float32: 1e-4, bfloat16: 4e-2, int8: 4e-2 };

export const normal = (seed: number, ...shape: number[]) => drawNoise(seed, 0, 'normal', shape);

export function floats(values: number[], shape = [values.length]): NdArray {
  return { dtype: 'float32', shape, data: Float32Array.from(values) };
}

export function ints(values: number[], shape = [values.length]): NdArray {
  return { dtype: 'int32', shape, data: Int32Array.from(values) };
}

export function bools(values: number[], shape = [values.length]): NdArray {
  return { dtype: 'bool', shape, data: Uint8Array.from(values) };
}

export function runEagerly(fn: Traceable, inputs: Arrays, seed: Seed = 0): Arrays {
  let outputs: Arrays = {};
  tf.tidy(() => {
    outputs = mapValues(fn(toTensors(inputs), createRandom(seed)), toArray);
  });
  return outputs;
}

function difference(actual: NdArray, expected: NdArray, tolerance: number): string | undefined {
  const [kind, expectedKind] = [actual, expected].map(({ dtype, shape }) => `${dtype} [${shape}]`);
  if (kind !== expectedKind) return `is ${kind}, not ${expectedKind}`;
  const values = Array.from(expected.data);
  const typical = Math.sqrt(values.filter(Number.isFinite).reduce((sum, x) => sum + x * x, 0) / values.length);
  function agrees(value: number, index: number): boolean {
    if (expected.dtype !== 'float32' || !Number.isFinite(value)) return Object.is(actual.data[index], value);
    return Math.abs(actual.data[index] - value) <= tolerance * (Math.abs(value) + Math.max(typical, 1));
  }
  const index = values.findIndex((value, index) => !agrees(value, index));
  return index < 0 ? undefined : `has ${actual.data[index]} at index ${index}, not ${values[index]}`;
}

/** Whole numbers and truth values must be equal, and the rest within the precision's tolerance. */
export function assertClose(actual: Arrays, expected: Arrays, precision: Target['precision'], context: string): void {
  const faults = Object.keys({ ...expected, ...actual }).flatMap((name) => {
    if (!actual[name] || !expected[name]) return [`"${name}" is ${actual[name] ? 'not expected' : 'missing'}`];
    const fault = difference(actual[name], expected[name], TOLERANCES[precision]);
    return fault ? [`"${name}" ${fault}`] : [];
  });
  if (faults.length) throw new Error(`${context}, ${faults.join('; ')}.`);
}

/** Compiles once, and holds each run, with a seed of its own, to eager TF.js. */
export async function compare({ fn, runs }: Comparison, target: Target): Promise<void> {
  const program = await compile(fn, runs[0], target);
  try {
    for (const [run, inputs] of runs.entries()) {
      const expected = runEagerly(fn, inputs, run);
      assertClose(await program.run(inputs, run), expected, target.precision, `In run ${run + 1}`);
    }
  } finally {
    await program.dispose();
  }
}
