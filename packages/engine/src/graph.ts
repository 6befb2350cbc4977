import type { Distribution, DType, NdArray } from '@adduce/nn/arrays';
import type { Size } from './size.js';

type Plain<Op extends string> = Record<Op, object>;

export type Unary =
  'abs' | 'erf' | 'exp' | 'floor' | 'log' | 'neg' | 'not' | 'relu' | 'sigmoid' | 'sign' | 'softplus' | 'sqrt' | 'tanh';
export type Arithmetic = 'add' | 'div' | 'maximum' | 'minimum' | 'mul' | 'pow' | 'sub';
export type Predicate = 'and' | 'equal' | 'greater' | 'greaterEqual' | 'less' | 'lessEqual' | 'or';
export type Reduction = 'max' | 'mean' | 'min' | 'sum';

/** An input is fed at each run; or is a constant, given once at the start; or is state, which outputs replace. */
export type Role = 'fed' | 'constant' | 'state';

/** Every op that a lowering must know, with its attributes. A result's shape and type are on the node. */
export interface Ops
  extends Plain<Unary | Arithmetic | Predicate | 'broadcast' | 'cast' | 'reshape' | 'select'>,
    Record<Reduction, { axes: number[]; keepAxes: boolean }> {
  input: { name: string; role: Role };
  /** Filled by the host at each run, from the run's seed. */
  noise: { draw: number; distribution: Distribution };
  constant: { data: NdArray['data'] };
  fill: { value: Size };
  /** 0, 1, 2, … */
  iota: object;
  argMax: { axis: number };
  concat: { axis: number };
  gather: { axis: number };
  matMul: { transposeA: boolean; transposeB: boolean };
  /** With zeros. */
  pad: { before: Size[]; after: Size[] };
  /** Sums the first input's rows into the rows that the second names. */
  segmentSum: object;
  slice: { begin: Size[]; end: Size[] };
  /** On the last axis. */
  softmax: object;
  tile: { repeats: Size[] };
  transpose: { order: number[] };
  /** Its last input is the same value from plain ops, until `resolveComposites` chooses between them. */
  composite: { name: string; attributes: Record<string, number> };
}

export type Op = keyof Ops;

export type Node<O extends Op = Op> = {
  [K in O]: {
    op: K;
    attrs: Ops[K];
    inputs: Node[];
    shape: Size[];
    dtype: DType;
    /** Floats that are held as bfloat16. Only `toBfloat16` sets it. */
    half?: boolean;
  };
}[O];

export interface Graph {
  /** Kept even where unused, since they give the named axes their sizes. */
  inputs: Node<'input'>[];
  outputs: Record<string, Node>;
}

/** The nodes that the outputs need, each after its inputs. Dead code is never reached. */
export function liveNodes({ inputs, outputs }: Graph): Node[] {
  const ordered = new Set<Node>(inputs);
  const pending = Object.values(outputs).reverse();
  while (pending.length) {
    const node = pending[pending.length - 1];
    const waiting = node.inputs.find((input) => !ordered.has(input));
    if (waiting) pending.push(waiting);
    else ordered.add(pending.pop() as Node);
  }
  return [...ordered];
}

/** Rebuilds a graph from the inputs up. `replace` sees each node with its inputs already replaced. */
export function rewrite(graph: Graph, replace: (node: Node, index: number) => Node): Graph {
  const replaced = new Map<Node, Node>();
  const latest = <N extends Node>(node: N) => replaced.get(node) as N;
  for (const [index, node] of liveNodes(graph).entries()) {
    replaced.set(node, replace({ ...node, inputs: node.inputs.map(latest) }, index));
  }
  return {
    inputs: graph.inputs.map(latest),
    outputs: Object.fromEntries(Object.entries(graph.outputs).map(([name, node]) => [name, latest(node)])),
  };
}
