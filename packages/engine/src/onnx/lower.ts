import proto, { type onnx as Onnx } from 'onnx-proto';
import { type Graph, liveNodes, type Node, type Op } from '../graph.js';
import { optimise } from '../passes.js';
import { inputName, outputName, signatureOf } from '../signature.js';
import { sizeName } from '../size.js';
import { createBuilder, ELEMENT_TYPES } from './builder.js';
import { FUSED, type Lowering, OPS } from './ops.js';
import type { OnnxModel } from './session.js';

const IR_VERSION = 9;
const OPSET = 20;

function describe(name: string, { shape, dtype }: Node): Onnx.IValueInfoProto {
  const dim = shape.map((size) => (typeof size === 'number' ? { dimValue: size } : { dimParam: sizeName(size) }));
  return { name, type: { tensorType: { elemType: ELEMENT_TYPES[dtype], shape: { dim } } } };
}

export function lowerToOnnx(traced: Graph): OnnxModel {
  const graph = optimise(traced, new Set(Object.keys(FUSED)));
  const axes = graph.inputs.flatMap(({ attrs, shape }) =>
    shape.map((size, axis): [string, [string, number]] => [sizeName(size), [inputName(attrs.name), axis]]),
  );
  const builder = createBuilder(new Map(axes));
  const names = new Map<Node, string>();
  const nameOf = (node: Node) => names.get(node) as string;
  const input: Onnx.IValueInfoProto[] = [];
  // Every value's shape is declared, which lets the runtime reuse buffers across the named axes.
  const valueInfo: Onnx.IValueInfoProto[] = [];
  for (const node of liveNodes(graph)) {
    names.set(node, (OPS[node.op] as Lowering<Op>)(builder, node.inputs.map(nameOf), node));
    const fed = node.op === 'noise' || (node.op === 'input' && node.attrs.role !== 'constant');
    (fed ? input : valueInfo).push(describe(nameOf(node), node));
  }
  const output = Object.entries(graph.outputs).map(([name, node]) => {
    builder.nodes.push({ opType: 'Identity', input: [nameOf(node)], output: [outputName(name)] });
    return describe(outputName(name), node);
  });
  const bytes = proto.onnx.ModelProto.encode({
    irVersion: IR_VERSION,
    opsetImport: [{ version: OPSET }],
    graph: { name: 'adduce', node: builder.nodes, initializer: builder.initialisers, input, output, valueInfo },
  }).finish();
  return { bytes, signature: signatureOf(graph), externals: builder.externals };
}
