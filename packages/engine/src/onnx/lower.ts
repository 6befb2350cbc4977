import type { onnx as Onnx } from 'onnx-proto';
import { type Graph, liveNodes, type Node, type Op } from '../graph.js';
import { optimise } from '../passes.js';
import { outputName, signatureOf } from '../signature.js';
import { sizeName } from '../size.js';
import { DEFAULT_TARGET, type Target } from '../target.js';
import { createBuilder, ELEMENT_TYPES, encodeModel } from './builder.js';
import { int8Linear, suitsInt8 } from './int8.js';
import { FUSED, type Lowering, OPS } from './ops.js';
import type { OnnxModel } from './session.js';
import { WEBGPU_FUSED, WEBGPU_OPS } from './webgpu-ops.js';

function describe(name: string, { shape, dtype }: Node): Onnx.IValueInfoProto {
  const dim = shape.map((size) => (typeof size === 'number' ? { dimValue: size } : { dimParam: sizeName(size) }));
  return { name, type: { tensorType: { elemType: ELEMENT_TYPES[dtype], shape: { dim } } } };
}

export function lowerToOnnx(traced: Graph, { device, precision }: Target = DEFAULT_TARGET): OnnxModel {
  const onGpu = device === 'gpu';
  const graph = optimise(traced, new Set(onGpu ? WEBGPU_FUSED : Object.keys(FUSED)));
  const ops = onGpu ? { ...OPS, ...WEBGPU_OPS } : OPS;
  const builder = createBuilder(graph.inputs.filter(({ attrs }) => attrs.role !== 'constant'));
  const names = new Map<Node, string>();
  const nameOf = (node: Node) => names.get(node) as string;
  for (const node of liveNodes(graph)) {
    const lowering = precision === 'int8' && suitsInt8(node) ? int8Linear : ops[node.op];
    names.set(node, (lowering as Lowering<Op>)(builder, node.inputs.map(nameOf), node));
  }

  // A computed value takes its output's name. Only an input, a constant or a repeat has to be copied.
  const computed = new Set(builder.nodes.flatMap(({ output }) => output));
  const renamed = new Map<string, string>();
  for (const [name, node] of Object.entries(graph.outputs)) {
    if (computed.delete(nameOf(node))) renamed.set(nameOf(node), outputName(name));
    else builder.nodes.push({ opType: 'Identity', input: [nameOf(node)], output: [outputName(name)] });
  }
  const rename = (values?: string[] | null) => values?.map((value) => renamed.get(value) ?? value);
  const used = new Set(builder.nodes.flatMap(({ input }) => input));
  const isFed = (node: Node) => node.op === 'noise' || (node.op === 'input' && node.attrs.role !== 'constant');
  const described = (nodes: Node[]) => nodes.map((node) => describe(nameOf(node), node));
  const initializer = builder.initialisers.filter(({ name }) => used.has(name as string));

  const bytes = encodeModel({
    node: builder.nodes.map((node) => ({ ...node, input: rename(node.input), output: rename(node.output) })),
    initializer,
    input: described([...names.keys()].filter((node) => isFed(node) && used.has(nameOf(node)))),
    output: Object.entries(graph.outputs).map(([name, node]) => describe(outputName(name), node)),
    // Every value's shape is declared, which lets the runtime reuse buffers across the named axes.
    valueInfo: described([...names.keys()].filter((node) => computed.has(nameOf(node)))),
  });
  const needs = initializer.flatMap(({ name, externalData }) => (externalData ? [name as string] : []));
  return { bytes, signature: signatureOf(graph), needs, externals: builder.externals };
}
