import { type Graph, type Node, rewrite } from './graph.js';
import { sameShape } from './size.js';

/** The passes that every lowering shares. `fused` names the composite ops that it has a kernel for. */
export function optimise(graph: Graph, fused: ReadonlySet<string>): Graph {
  return shareDuplicates(rewrite(resolveComposites(graph, fused), simplify));
}

function resolveComposites(graph: Graph, fused: ReadonlySet<string>): Graph {
  return rewrite(graph, (node) => {
    if (node.op !== 'composite') return node;
    return fused.has(node.attrs.name) ? { ...node, inputs: node.inputs.slice(0, -1) } : (node.inputs.at(-1) as Node);
  });
}

const ELEMENTWISE = new Set(['add', 'div', 'maximum', 'minimum', 'mul', 'sub']);

const isFill = (node: Node, value: number) => node.op === 'fill' && node.attrs.value === value;

function broadcast(x: Node, { shape, dtype }: Node): Node {
  return sameShape(x.shape, shape) ? x : { op: 'broadcast', attrs: {}, inputs: [x], shape, dtype };
}

/** Removes the copies, and the products with ones, that TF.js's ops and gradients are full of. */
function simplify(node: Node): Node {
  const [x, y] = node.inputs;
  if (node.op === 'cast' && x.dtype === node.dtype) return x;
  if (node.op === 'transpose' && node.attrs.order.every((axis, index) => axis === index)) return x;
  if (node.op === 'reshape' && x.op === 'reshape') return simplify({ ...node, inputs: x.inputs });
  if (['reshape', 'slice', 'pad', 'tile'].includes(node.op) && sameShape(x.shape, node.shape)) return x;
  if (['reshape', 'tile'].includes(node.op) && x.op === 'fill') return { ...x, shape: node.shape };
  if (!ELEMENTWISE.has(node.op)) return node;

  const neutral = { add: 0, sub: 0, mul: 1, div: 1 }[node.op as string];
  if (neutral !== undefined && isFill(y, neutral)) return broadcast(x, node);
  if ((node.op === 'add' || node.op === 'mul') && isFill(x, neutral as number)) return broadcast(y, node);
  return { ...node, inputs: [unexpanded(x, y, node), unexpanded(y, x, node)] };
}

/** An operand need not be expanded in memory where the other one already has the result's shape. */
function unexpanded(operand: Node, other: Node, result: Node): Node {
  if (!sameShape(other.shape, result.shape) || other.op === 'fill' || other.op === 'broadcast') return operand;
  if (operand.op === 'fill') return { ...operand, shape: [] };
  return operand.op === 'broadcast' ? operand.inputs[0] : operand;
}

function shareDuplicates(graph: Graph): Graph {
  const ids = new Map<object, number>();
  const idOf = (thing: object) => ids.get(thing) ?? ids.set(thing, ids.size).size - 1;
  const seen = new Map<string, Node>();
  return rewrite(graph, (node) => {
    // JSON would spell both infinities, and NaN, as null.
    const attrs = node.op === 'constant' ? idOf(node.attrs.data) : node.attrs;
    const value = node.op === 'fill' && String(node.attrs.value);
    const key = JSON.stringify([node.op, node.dtype, node.shape, attrs, value, node.inputs.map(idOf)]);
    if (!seen.has(key)) seen.set(key, node);
    return seen.get(key) as Node;
  });
}
