import type { Arrays, NdArray } from '@adduce/nn/arrays';
import { type Graph, liveNodes, type Node } from '../graph.js';
import { optimise } from '../passes.js';
import { toBfloat16 } from '../precision.js';
import { inputName, noiseName, type Signature, signatureOf } from '../signature.js';
import { createSizes } from '../sizes.js';
import type { Target } from '../target.js';
import type { Attribute, NodeDef } from './graph-def.js';
import { type Builder, type ComputedOp, FUSED, INT, type Lowering, OPS, typeOf } from './ops.js';
import { declareVariable, fetchable, type Variable, waitFor } from './variables.js';

export interface LoweredFunction {
  signature: Signature;
  /** The placeholder for each name that `feedsFor` gives. */
  placeholders: Map<string, string>;
  /** The node for each output that is returned. */
  outputs: Record<string, string>;
  /** Fetching it updates the state. */
  done: string;
}

export interface Lowered {
  nodes: NodeDef[];
  /** The given arrays by their names, and large constants by their data. */
  variables: Map<string | NdArray['data'], Variable>;
  functions: Record<string, LoweredFunction>;
}

/** A larger constant becomes a variable, since a graph is limited to 2 GB and is copied by each of TensorFlow's passes. */
const LARGE_BYTES = 16_384;

/** Lowers all the functions into one GraphDef, in which they share resource variables. */
export function lowerToGraphDef(
  graphs: Record<string, Graph>,
  given: Arrays,
  target: Target,
  { xla = target.device === 'gpu' && process.env.ADDUCE_XLA !== '0' } = {},
): Lowered {
  const nodes: NodeDef[] = [];
  const variables: Lowered['variables'] = new Map();

  // Names are short, because the addon's work for a run grows with their count times their joined length.
  function emit(op: string, inputs: string[], attributes: Record<string, Attribute> = {}): string {
    const name = `n${nodes.length.toString(36)}`;
    nodes.push({ name, op, inputs, attributes });
    return name;
  }
  const literal = (tensor: NdArray) => emit('Const', [], { dtype: typeOf(tensor), value: { tensor } });
  const integers = (values: number[], shape = [values.length]) =>
    literal({ dtype: 'int32', shape, data: Int32Array.from(values) });

  function variable(key: string | NdArray['data'], first: NdArray): Variable {
    if (!variables.has(key)) variables.set(key, declareVariable(emit, `v${variables.size}`, first));
    return variables.get(key) as Variable;
  }

  function lowerFunction(traced: Graph): LoweredFunction {
    const plain = optimise(traced, new Set(Object.keys(FUSED)));
    const graph = target.precision === 'bfloat16' ? toBfloat16(plain) : plain;
    const placeholders = new Map<string, string>();
    const names = new Map<Node, string>();
    const nameOf = (node: Node) => names.get(node) as string;
    const inputs = new Map(graph.inputs.map((node) => [node.attrs.name, node]));
    const compute: Builder['emit'] = (op, operands, attributes) =>
      emit(op, operands, xla ? { ...attributes, _XlaCompile: true } : attributes);
    const sizes = createSizes(graph.inputs, {
      constant: integers,
      axisOf(input, axis) {
        const node = inputs.get(input) as Node;
        return compute(
          'Slice',
          [compute('Shape', [nameOf(node)], { T: typeOf(node) }), integers([axis]), integers([1])],
          { T: INT, Index: INT },
        );
      },
      multiply: (a, b) => compute('Mul', [a, b], { T: INT }),
      add: (a, b) => compute('AddV2', [a, b], { T: INT }),
      concat: (parts) => compute('ConcatV2', [...parts, integers([0], [])], { T: INT, N: parts.length }),
    });
    const constant = (array: NdArray) => {
      if (array.data.byteLength < LARGE_BYTES) return literal(array);
      // The same data may be seen in several shapes.
      return compute('Reshape', [variable(array.data, array).read, sizes(array.shape)], { T: typeOf(array) });
    };

    function lower(node: Node): string {
      if (node.op === 'input' && node.attrs.role !== 'fed')
        return variable(node.attrs.name, given[node.attrs.name]).read;
      if (node.op !== 'input' && node.op !== 'noise') {
        return (OPS[node.op] as Lowering<ComputedOp>)(
          { emit: compute, constant, sizes },
          node.inputs.map(nameOf),
          node,
        );
      }
      const shape = node.shape.map((size) => (typeof size === 'number' ? size : -1));
      const placeholder = emit('Placeholder', [], { dtype: typeOf(node), shape: { shape } });
      placeholders.set(node.op === 'input' ? inputName(node.attrs.name) : noiseName(node.attrs.draw), placeholder);
      return placeholder;
    }

    const isState = (name: string) => inputs.get(name)?.attrs.role === 'state';
    const results = Object.entries(graph.outputs);
    const updates = results.filter(([name]) => isState(name));
    // Every part of the state is read before any is replaced.
    const read = emit('NoOp', waitFor(updates.map(([name]) => variable(name, given[name]).read)));
    const pending = [...updates];
    const assignments: string[] = [];
    for (const node of liveNodes(graph)) {
      const start = nodes.length;
      names.set(node, lower(node));
      // TensorFlow starts whatever is ready, and so would hold the temporaries of every update at once.
      const waits = !xla && assignments.length && node.inputs.some((x) => x.op === 'input' && isState(x.attrs.name));
      if (waits && nodes.length > start) nodes[nodes.length - 1].inputs.push(...waitFor(assignments.slice(-1)));
      while (pending.length && names.has(pending[0][1])) {
        const [[name, value]] = pending.splice(0, 1);
        assignments.push(variable(name, given[name]).assign(nameOf(value), [read]));
      }
    }
    // A node can't be both fed and fetched.
    const returned = results
      .filter(([name]) => !isState(name))
      .map(([name, node]) => [name, emit('Identity', [nameOf(node)], { T: typeOf(node) })]);
    const signature = signatureOf({ ...graph, inputs: graph.inputs.filter(({ attrs }) => attrs.role === 'fed') });
    return { signature, placeholders, outputs: Object.fromEntries(returned), done: fetchable(emit, assignments) };
  }

  const functions = Object.fromEntries(Object.entries(graphs).map(([name, graph]) => [name, lowerFunction(graph)]));
  return { nodes, variables, functions };
}
