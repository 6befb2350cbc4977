import { type Arrays, bytesOf, type DType, type NdArray, STORAGE, sizeOf } from '@adduce/nn/arrays';
import proto, { type onnx as Onnx } from 'onnx-proto';
import { type Size, sizeName, type Term } from '../size.js';

const { DataType, DataLocation } = proto.onnx.TensorProto;
const { AttributeType } = proto.onnx.AttributeProto;

export const ELEMENT_TYPES = {
  float32: DataType.FLOAT,
  int32: DataType.INT32,
  int64: DataType.INT64,
  bool: DataType.BOOL,
  uint8: DataType.UINT8,
};

const LARGE_BYTES = 16_384;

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
  external(name: string, dtype: DType, shape: number[]): string;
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

/** `axes` gives, for each named axis, an input that has it and its position there. */
export function createBuilder(axes: Map<string, [input: string, axis: number]>): Builder {
  const nodes: Onnx.INodeProto[] = [];
  const initialisers: Onnx.ITensorProto[] = [];
  const externals: Arrays = {};
  const known = new Map<string, string>();

  function emit(opType: string, input: string[], attributes = {}): string {
    const name = `${opType}/${nodes.length}`;
    nodes.push({
      name,
      opType,
      input,
      output: [name],
      attribute: Object.entries<Attribute>(attributes).map(attribute),
    });
    return name;
  }

  function initialiser(tensor: Onnx.ITensorProto): string {
    const name = `constant/${initialisers.length}`;
    initialisers.push({ name, ...tensor });
    return name;
  }

  function external(name: string, dtype: DType, dims: number[]): string {
    const length = String(sizeOf(dims) * STORAGE[dtype].BYTES_PER_ELEMENT);
    const externalData = Object.entries({ location: name, length }).map(([key, value]) => ({ key, value }));
    initialisers.push({
      name,
      dataType: ELEMENT_TYPES[dtype],
      dims,
      dataLocation: DataLocation.EXTERNAL,
      externalData,
    });
    return name;
  }

  function constant(array: NdArray): string {
    const { dtype, shape, data } = array;
    if (data.byteLength < LARGE_BYTES)
      return initialiser({ dataType: ELEMENT_TYPES[dtype], dims: shape, rawData: bytesOf(array) });
    const name = `constant/${initialisers.length}`;
    externals[name] = array;
    return external(name, dtype, shape);
  }

  function term([coefficient, ...names]: Term): string {
    const factors = names.map((name) => {
      const [input, start] = axes.get(name) as [string, number];
      return emit('Shape', [input], { start, end: start + 1 });
    });
    if (coefficient !== 1 || !names.length) factors.push(sizes([coefficient]));
    return factors.reduce((product, factor) => emit('Mul', [product, factor]));
  }

  function computeSizes(values: Size[]): string {
    if (values.every((size) => typeof size === 'number')) {
      return initialiser({ dataType: DataType.INT64, dims: [values.length], int64Data: values });
    }
    if (values.length > 1) {
      const parts = values.map((size) => sizes([size]));
      return emit('Concat', parts, { axis: 0 });
    }
    return (values[0] as { terms: Term[] }).terms.map(term).reduce((sum, next) => emit('Add', [sum, next]));
  }

  function sizes(values: Size[]): string {
    const key = values.map(sizeName).join();
    if (!known.has(key)) known.set(key, computeSizes(values));
    return known.get(key) as string;
  }

  function scalar(value: Size, dtype: DType): string {
    if (typeof value === 'number') return constant({ dtype, shape: [], data: STORAGE[dtype].of(value) });
    return emit('Cast', [emit('Squeeze', [sizes([value])])], { to: ELEMENT_TYPES[dtype] });
  }

  return { nodes, initialisers, externals, emit, constant, external, scalar, sizes };
}
