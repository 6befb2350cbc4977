import { type Arrays, bytesOf, type DType, type NdArray, STORAGE, sizeOf } from '@adduce/nn/arrays';
import proto, { type onnx as Onnx } from 'onnx-proto';
import type { Graph } from '../graph.js';
import { inputName } from '../signature.js';
import type { Size } from '../size.js';
import { createSizes } from '../sizes.js';

const { DataType, DataLocation } = proto.onnx.TensorProto;
const { AttributeType } = proto.onnx.AttributeProto;

export const ELEMENT_TYPES = {
  float32: DataType.FLOAT,
  int32: DataType.INT32,
  int8: DataType.INT8,
  bool: DataType.BOOL,
  uint8: DataType.UINT8,
};

const IR_VERSION = 9;
const OPSET = 20;

export const LARGE_BYTES = 16_384;

/** ONNX Runtime's own operators, which are emitted as `com.microsoft:Name`. */
export const MICROSOFT = 'com.microsoft';

type Attribute = number | number[] | string | { float: number };

/** Collects ONNX nodes and initialisers. Each method returns the name of the value that it made. */
export interface Builder {
  nodes: Onnx.INodeProto[];
  initialisers: Onnx.ITensorProto[];
  emit(opType: string, inputs: string[], attributes?: Record<string, Attribute>): string;
  /** Large constants, which stay outside the model so that they are never copied into it. */
  externals: Arrays;
  constant(array: NdArray): string;
  /** Declares a constant whose bytes are given when the session starts. */
  external(name: string, dtype: keyof typeof ELEMENT_TYPES, shape: number[]): string;
  scalar(value: Size, dtype: DType): string;
  /** An int64 vector, computed at run time where it depends on a named axis. */
  sizes(sizes: Size[]): string;
}

function attribute([name, value]: [string, Attribute]): Onnx.IAttributeProto {
  if (typeof value === 'number') return { name, type: AttributeType.INT, i: value };
  if (typeof value === 'string') return { name, type: AttributeType.STRING, s: Buffer.from(value) };
  if (Array.isArray(value)) return { name, type: AttributeType.INTS, ints: value };
  return { name, type: AttributeType.FLOAT, f: value.float };
}

/** Named axes take their sizes from `inputs`. Asking for the same node or external again gives the first. */
export function createBuilder(inputs: Graph['inputs']): Builder {
  const nodes: Onnx.INodeProto[] = [];
  const initialisers: Onnx.ITensorProto[] = [];
  const externals: Arrays = {};
  const known = new Map<string, string>();

  function once(key: unknown, make: () => string): string {
    const json = JSON.stringify(key);
    if (!known.has(json)) known.set(json, make());
    return known.get(json) as string;
  }

  function emit(fullType: string, input: string[], attributes = {}): string {
    return once([fullType, input, attributes], () => {
      const [opType, domain] = fullType.split(':').reverse();
      const name = `${opType}/${nodes.length}`;
      const attributeList = Object.entries<Attribute>(attributes).map(attribute);
      nodes.push({ name, opType, domain, input, output: [name], attribute: attributeList });
      return name;
    });
  }

  function initialiser(tensor: Onnx.ITensorProto): string {
    const name = tensor.name ?? `constant/${initialisers.length}`;
    initialisers.push({ ...tensor, name });
    return name;
  }

  function external(name: string, dtype: keyof typeof ELEMENT_TYPES, dims: number[]): string {
    const length = String(sizeOf(dims) * (dtype === 'int8' ? 1 : STORAGE[dtype].BYTES_PER_ELEMENT));
    const externalData = Object.entries({ location: name, length }).map(([key, value]) => ({ key, value }));
    const tensor = { name, dataType: ELEMENT_TYPES[dtype], dims, dataLocation: DataLocation.EXTERNAL, externalData };
    return once(name, () => initialiser(tensor));
  }

  function constant(array: NdArray): string {
    const { dtype, shape, data } = array;
    if (data.byteLength < LARGE_BYTES)
      return initialiser({ dataType: ELEMENT_TYPES[dtype], dims: shape, rawData: bytesOf(array) });
    const name = `constant/${initialisers.length}`;
    externals[name] = array;
    return external(name, dtype, shape);
  }

  const sizes = createSizes(inputs, {
    constant: (values) => initialiser({ dataType: DataType.INT64, dims: [values.length], int64Data: values }),
    axisOf: (input, start) => emit('Shape', [inputName(input)], { start, end: start + 1 }),
    multiply: (a, b) => emit('Mul', [a, b]),
    add: (a, b) => emit('Add', [a, b]),
    concat: (parts) => emit('Concat', parts, { axis: 0 }),
  });

  function scalar(value: Size, dtype: DType): string {
    if (typeof value === 'number') {
      return once([dtype, String(value)], () => constant({ dtype, shape: [], data: STORAGE[dtype].of(value) }));
    }
    return emit('Cast', [emit('Squeeze', [sizes([value])])], { to: ELEMENT_TYPES[dtype] });
  }

  return { nodes, initialisers, externals, emit, constant, external, scalar, sizes };
}

export function encodeModel(graph: Onnx.IGraphProto): Uint8Array {
  const opsetImport = [{ version: OPSET }, { domain: MICROSOFT, version: 1 }];
  return proto.onnx.ModelProto.encode({
    irVersion: IR_VERSION,
    opsetImport,
    graph: { name: 'adduce', ...graph },
  }).finish();
}

/** A model of one node, from the inputs `types` names to the output `y`. Their shapes are left open. */
export function singleOp(opType: string, types: Record<string, keyof typeof ELEMENT_TYPES>): Uint8Array {
  const values = Object.entries(types).map(([name, dtype]) => ({
    name,
    type: { tensorType: { elemType: ELEMENT_TYPES[dtype] } },
  }));
  const input = values.filter(({ name }) => name !== 'y');
  const node = [{ opType, input: input.map(({ name }) => name), output: ['y'] }];
  return encodeModel({ node, input, output: values.filter(({ name }) => name === 'y') });
}
