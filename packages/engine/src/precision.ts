import { type Graph, type Node, rewrite } from './graph.js';

const isProduct = (node: Node) => node.op === 'matMul' || (node.op === 'composite' && node.attrs.name === 'linear');

/** These only move values, so they are as right in 16 bits, and move half the bytes. */
const MOVES = new Set(['concat', 'pad', 'reshape', 'slice', 'transpose']);

/** These lose no more in 16 bits than the product that made their input did. */
const ELEMENTWISE = new Set(['add', 'mul']);

/**
 * Runs matrix products in bfloat16, and keeps their results in it for as long as that is harmless. Inputs, outputs,
 * sums, norms and softmax stay in float32.
 */
export function toBfloat16(graph: Graph): Graph {
  const rounded = new Map<Node, Node>();
  function narrow(node: Node): Node {
    if (!rounded.has(node)) rounded.set(node, isWidened(node) ? node.inputs[0] : narrowed(node));
    return rounded.get(node) as Node;
  }
  const narrowed = (node: Node) => (MOVES.has(node.op) ? inBfloat16(node) : cast(node, true));
  const inBfloat16 = (node: Node): Node => ({ ...node, half: true, inputs: node.inputs.map(narrow) });

  return rewrite(graph, (node) => {
    const fromProducts = node.inputs.some(isWidened) && node.inputs.every((x) => isWidened(x) || x.op === 'fill');
    const follows = fromProducts && (MOVES.has(node.op) || ELEMENTWISE.has(node.op));
    return isProduct(node) || follows ? cast(inBfloat16(node), false) : node;
  });
}

const isWidened = (node: Node) => node.op === 'cast' && Boolean(node.inputs[0].half);

function cast(node: Node, half: boolean): Node {
  return { op: 'cast', attrs: {}, inputs: [node], shape: node.shape, dtype: 'float32', half };
}
