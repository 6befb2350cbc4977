import { bytesOf, type NdArray } from '@adduce/nn/arrays';
import { type Graph, liveNodes, type Node, rewrite } from './graph.js';
import { type AxisSizes, evaluateSize, type Size, type Term } from './size.js';

/**
 * TF.js shapes are plain numbers, so a trace holds for one size only. This traces at several sizes, and fits each
 * number in the graph with a polynomial of degree 2 in the named axes. One more trace, elsewhere, checks the fit.
 */
export function generalise(axes: string[], traceAt: (sizes: AxisSizes) => Graph): Graph {
  if (!axes.length) return traceAt({});
  const { points, fit } = polynomialFitter(axes);
  const graphs = points.map(traceAt);
  const traces = graphs.map(liveNodes);

  function refuse({ op }: Node): never {
    const cause = `the function depends on the size of ${axes.join(' or ')} in a way that one graph cannot hold`;
    throw new Error(`@adduce/engine: ${cause} (at ${op}). Use fixed sizes, or compute that value with tensor ops.`);
  }

  function merge(versions: unknown[], node: Node): unknown {
    const [first] = versions;
    if (versions.every((version) => Object.is(version, first))) return first;
    if (typeof first === 'number') return fit(versions as number[]) ?? refuse(node);
    if (ArrayBuffer.isView(first)) {
      const [bytes, ...others] = versions.map((data) => bytesOf({ data } as NdArray));
      return others.every((other) => Buffer.compare(bytes, other) === 0) ? first : refuse(node);
    }
    const keys = Object.keys(first as object);
    if (typeof first !== 'object' || versions.some((v) => Object.keys(v as object).length !== keys.length))
      refuse(node);
    const field = (key: string) => versions.map((version) => (version as Record<string, unknown>)[key]);
    const fields = keys.map((key) => [key, merge(field(key), node)]);
    return Array.isArray(first) ? fields.map(([, value]) => value) : Object.fromEntries(fields);
  }

  const wiring = traces.map((nodes) => new Map(nodes.map((node, index) => [node, index])));
  return rewrite(graphs[0], (node, index) => {
    const wiredTo = (version: Node | undefined, trace: number) =>
      version?.inputs.map((x) => wiring[trace].get(x)).join();
    const versions = traces.map((nodes) => nodes[index]);
    const alike = (version: Node, trace: number) =>
      version?.op === node.op && wiredTo(version, trace) === wiredTo(versions[0], 0);
    if (!versions.every(alike)) refuse(node);
    const parts = versions.map(({ attrs, shape }) => ({ attrs, shape }));
    return { ...node, ...(merge(parts, node) as object) };
  });
}

/** The sizes to trace at, and the polynomial through the values seen there, by finite differences. */
function polynomialFitter(axes: string[]): { points: AxisSizes[]; fit(values: number[]): Size | undefined } {
  // No size is 1, which TF.js treats specially when it broadcasts.
  const base = axes.map((_, i) => 3 + 4 * i);
  const moved = (...steps: number[]) =>
    Object.fromEntries(axes.map((axis, i) => [axis, base[i] + steps.filter((step) => step === i).length]));
  const pairs = axes.flatMap((_, i) => axes.slice(i).map((_, offset) => [i, i + offset]));
  const check = Object.fromEntries(axes.map((axis, i) => [axis, base[i] + 5 + i]));
  const points = [moved(), ...axes.map((_, i) => moved(i)), ...pairs.map((pair) => moved(...pair)), check];

  function fit(values: number[]): Size | undefined {
    const quadratic = pairs.map(([i, j], pair): Term => {
      const difference = values[1 + axes.length + pair] - values[1 + i] - values[1 + j] + values[0];
      return [i === j ? difference / 2 : difference, axes[i], axes[j]];
    });
    const rest = points.map((point, index) => values[index] - evaluateSize({ terms: quadratic }, point));
    const linear = axes.map((axis, i): Term => [rest[1 + i] - rest[0], axis]);
    const constant: Term = [rest[0] - evaluateSize({ terms: linear }, points[0])];
    const terms = [...quadratic, ...linear, constant].filter(([coefficient]) => coefficient !== 0);
    const holds = terms.every(([c]) => Number.isInteger(c)) && evaluateSize({ terms }, check) === values.at(-1);
    return holds ? { terms } : undefined;
  }
  return { points, fit };
}
