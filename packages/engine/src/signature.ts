import { type Arrays, type Distribution, type DType, drawNoise, type Seed } from '@adduce/nn/arrays';
import { type Graph, liveNodes, type Role } from './graph.js';
import { type AxisSizes, evaluateSize, type Size, sizeName } from './size.js';

/** What a lowered graph must be fed, as plain JSON. */
export interface Signature {
  inputs: { name: string; role: Role; dtype: DType; shape: Size[] }[];
  noise: { draw: number; distribution: Distribution; shape: Size[] }[];
  outputs: string[];
}

/** The names inside a lowered graph. They are prefixed, so that an output may be named as an input is. */
export const inputName = (name: string) => `in/${name}`;
export const outputName = (name: string) => `out/${name}`;
export const noiseName = (draw: number) => `noise/${draw}`;

export function signatureOf(graph: Graph): Signature {
  return {
    inputs: graph.inputs.map(({ attrs, dtype, shape }) => ({ ...attrs, dtype, shape })),
    noise: liveNodes(graph).flatMap((node) => (node.op === 'noise' ? [{ ...node.attrs, shape: node.shape }] : [])),
    outputs: Object.keys(graph.outputs),
  };
}

/** Checks arrays against the inputs that they are for. Gives them their names in the graph, and the named axes' sizes. */
export function bind(specs: Signature['inputs'], arrays: Arrays): { bound: Arrays; sizes: AxisSizes } {
  const sizes: AxisSizes = {};
  const bound: Arrays = {};
  for (const { name, dtype, shape } of specs) {
    const array = arrays[name];
    if (!array) throw new Error(`@adduce/engine: the input ${name} is missing.`);
    for (const [axis, size] of shape.entries())
      if (typeof size !== 'number') sizes[sizeName(size)] ??= array.shape[axis];
    const expected = shape.map((size) => evaluateSize(size, sizes));
    if (array.dtype !== dtype || String(array.shape) !== String(expected)) {
      throw new Error(
        `@adduce/engine: the input ${name} is ${array.dtype} [${array.shape}], not ${dtype} [${expected}].`,
      );
    }
    bound[inputName(name)] = array;
  }
  return { bound, sizes };
}

/** All that one run is fed: its inputs, and the seed's noise. */
export function feedsFor(signature: Signature, inputs: Arrays, seed: Seed): Arrays {
  const varying = signature.inputs.filter(({ role }) => role !== 'constant');
  const { bound, sizes } = bind(varying, inputs);
  for (const { draw, distribution, shape } of signature.noise) {
    const concrete = shape.map((size) => evaluateSize(size, sizes));
    bound[noiseName(draw)] = drawNoise(seed, draw, distribution, concrete);
  }
  return bound;
}
