import type { Graph } from './graph.js';
import { type Size, sizeName, type Term } from './size.js';

/** How a lowering computes with vectors of integers. Values are the names of its nodes. */
export interface SizeOps {
  constant(values: number[]): string;
  /** The size of one axis of an input, as a vector of one. */
  axisOf(input: string, axis: number): string;
  multiply(a: string, b: string): string;
  add(a: string, b: string): string;
  concat(parts: string[]): string;
}

/** Makes the function that gives a vector of sizes, computed at run time where it depends on a named axis. */
export function createSizes(inputs: Graph['inputs'], ops: SizeOps): (sizes: Size[]) => string {
  const known = new Map<string, string>();

  function measure(name: string): string {
    const has = (size: Size) => sizeName(size) === name;
    const { attrs, shape } = inputs.find((input) => input.shape.some(has)) as Graph['inputs'][number];
    return ops.axisOf(attrs.name, shape.findIndex(has));
  }

  function term([coefficient, ...names]: Term): string {
    if (coefficient === 1 && names.length === 1) return measure(names[0]);
    const factors = names.map((name): Size => ({ terms: [[1, name]] }));
    if (coefficient !== 1 || !names.length) factors.push(coefficient);
    return factors.map((factor) => sizes([factor])).reduce((a, b) => ops.multiply(a, b));
  }

  function compute(values: Size[]): string {
    if (values.every((size) => typeof size === 'number')) return ops.constant(values);
    if (values.length > 1) return ops.concat(values.map((size) => sizes([size])));
    return (values[0] as { terms: Term[] }).terms.map(term).reduce((a, b) => ops.add(a, b));
  }

  function sizes(values: Size[]): string {
    const key = values.map(sizeName).join();
    if (!known.has(key)) known.set(key, compute(values));
    return known.get(key) as string;
  }
  return sizes;
}
