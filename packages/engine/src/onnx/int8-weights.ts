import type { NdArray } from '@adduce/nn/arrays';
import ort from 'onnxruntime-node';
import { singleOp } from './builder.js';

/** A matrix of `[outputs, inputs]` weights, rounded. */
export interface Rounded {
  /** `[inputs, outputs]`. */
  codes: Int8Array;
  /** For each output, what a code of 1 stands for. */
  steps: Float32Array;
  /** For each output, the sum of its weights as rounded. */
  sums: Float32Array;
}

export const roundedName = (part: keyof Rounded, weight: string) => `int8/${part}/${weight}`;

/** The weight that an external is rounded from, if it is a rounded one. */
export const sourceOf = (external: string) => /^int8\/\w+\/(.*)$/s.exec(external)?.[1];

/** Codes are within ±`limit`. */
export function roundWeights({ shape: [outputs, inputs], data }: NdArray, limit: number): Rounded {
  const codes = new Int8Array(data.length);
  const steps = new Float32Array(outputs);
  const sums = new Float32Array(outputs);
  for (let output = 0; output < outputs; output++) {
    const start = output * inputs;
    let extreme = 0;
    for (let i = start; i < start + inputs; i++) if (Math.abs(data[i]) > extreme) extreme = Math.abs(data[i]);
    steps[output] = extreme / limit;
    const scale = extreme ? limit / extreme : 0;
    let sum = 0;
    for (let i = 0; i < inputs; i++) {
      // Truncating a positive number is much quicker than Math.round.
      const code = ((data[start + i] * scale + 128.5) | 0) - 128;
      codes[i * outputs + output] = code;
      sum += code;
    }
    sums[output] = sum * steps[output];
  }
  return { codes, steps, sums };
}

/**
 * The largest weight code that this processor multiplies exactly. An x86 without VNNI adds pairs of products in
 * 16 bits, which saturate unless the weights give up a bit.
 */
export async function largestCode(): Promise<number> {
  const size = 16;
  const session = await ort.InferenceSession.create(singleOp('MatMulInteger', { a: 'uint8', b: 'int8', y: 'int32' }), {
    intraOpNumThreads: 1,
  });
  const { y } = await session.run({
    a: new ort.Tensor(new Uint8Array(size * size).fill(255), [size, size]),
    b: new ort.Tensor(new Int8Array(size * size).fill(127), [size, size]),
  });
  await session.release();
  return y.data[0] === size * 255 * 127 ? 127 : 64;
}
