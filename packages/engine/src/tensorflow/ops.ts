import { type DType, type NdArray, STORAGE } from '@adduce/nn/arrays';
import type { Node, Op, Reduction } from '../graph.js';
import type { Size } from '../size.js';
import type { Attribute, ElementType } from './graph-def.js';

/** Each method returns the name of the node that it made. */
export interface Builder {
  emit(op: string, inputs: string[], attributes?: Record<string, Attribute>): string;
  constant(array: NdArray): string;
  /** An int32 vector, computed at run time where it depends on a named axis. */
  sizes(sizes: Size[]): string;
}

/** Inputs and noise are the machine's to provide. */
export type ComputedOp = Exclude<Op, 'input' | 'noise'>;

export type Lowering<O extends ComputedOp> = (builder: Builder, inputs: string[], node: Node<O>) => string;

export const INT = { type: 'int32' } as const;

export const typeOf = ({ dtype, half }: Pick<Node, 'dtype' | 'half'>): { type: ElementType } => ({
  type: half ? 'bfloat16' : dtype,
});

function scalar({ emit, constant, sizes }: Builder, value: Size, dtype: DType): string {
  if (typeof value === 'number') return constant({ dtype, shape: [], data: STORAGE[dtype].of(value) });
  const count = emit('Reshape', [sizes([value]), sizes([])], { T: INT });
  return dtype === 'int32' ? count : emit('Cast', [count], { SrcT: INT, DstT: { type: dtype } });
}

/** An op that is typed by its last input. */
function direct(op: string) {
  return ({ emit }: Builder, inputs: string[], node: Node) =>
    emit(op, inputs, { T: typeOf(node.inputs.at(-1) as Node) });
}

function logical(op: string) {
  return ({ emit }: Builder, inputs: string[]) => emit(op, inputs);
}

function reduction(op: string): Lowering<Reduction> {
  return ({ emit, sizes }, [x], node) =>
    emit(op, [x, sizes(node.attrs.axes)], { T: typeOf(node), keep_dims: node.attrs.keepAxes });
}

/** The composite ops that have a better form here than their plain ops. */
export const FUSED: Record<string, Lowering<'composite'>> = {
  // TensorFlow fuses this pair into one kernel.
  linear({ emit }, [x, weight, bias], node) {
    const T = typeOf(node);
    return emit('BiasAdd', [emit('MatMul', [x, weight], { T, transpose_b: true }), bias], { T });
  },
};

export const OPS: { [O in ComputedOp]: Lowering<O> } = {
  constant: ({ constant }, _, { attrs, shape, dtype }) =>
    constant({ data: attrs.data, shape: shape as number[], dtype }),
  fill(builder, _, node) {
    const value = scalar(builder, node.attrs.value, node.dtype);
    return node.shape.length ? builder.emit('Fill', [builder.sizes(node.shape), value], { T: typeOf(node) }) : value;
  },
  iota(builder, _, node) {
    const bounds = [0, node.shape[0], 1].map((value) => scalar(builder, value, node.dtype));
    return builder.emit('Range', bounds, { Tidx: typeOf(node) });
  },
  composite: (builder, inputs, node) => FUSED[node.attrs.name](builder, inputs, node),

  abs: direct('Abs'),
  erf: direct('Erf'),
  exp: direct('Exp'),
  floor: direct('Floor'),
  log: direct('Log'),
  neg: direct('Neg'),
  relu: direct('Relu'),
  sigmoid: direct('Sigmoid'),
  sign: direct('Sign'),
  softplus: direct('Softplus'),
  sqrt: direct('Sqrt'),
  tanh: direct('Tanh'),
  add: direct('AddV2'),
  div: direct('RealDiv'),
  maximum: direct('Maximum'),
  minimum: direct('Minimum'),
  mul: direct('Mul'),
  pow: direct('Pow'),
  sub: direct('Sub'),
  equal: direct('Equal'),
  greater: direct('Greater'),
  greaterEqual: direct('GreaterEqual'),
  less: direct('Less'),
  lessEqual: direct('LessEqual'),
  and: logical('LogicalAnd'),
  not: logical('LogicalNot'),
  or: logical('LogicalOr'),
  select: direct('SelectV2'),
  softmax: direct('Softmax'),

  max: reduction('Max'),
  mean: reduction('Mean'),
  min: reduction('Min'),
  sum: reduction('Sum'),
  argMax(builder, [x], { attrs, inputs }) {
    // CUDA has no kernel for integers.
    const T = inputs[0].dtype === 'int32' ? ({ type: 'float64' } as const) : typeOf(inputs[0]);
    const values = T.type === 'float64' ? builder.emit('Cast', [x], { SrcT: INT, DstT: T }) : x;
    return builder.emit('ArgMax', [values, scalar(builder, attrs.axis, 'int32')], { T, output_type: INT });
  },
  matMul({ emit }, inputs, node) {
    const { transposeA, transposeB } = node.attrs;
    return node.shape.length === 2
      ? emit('MatMul', inputs, { T: typeOf(node), transpose_a: transposeA, transpose_b: transposeB })
      : emit('BatchMatMulV2', inputs, { T: typeOf(node), adj_x: transposeA, adj_y: transposeB });
  },

  broadcast: ({ emit, sizes }, [x], node) => emit('BroadcastTo', [x, sizes(node.shape)], { T: typeOf(node) }),
  cast: ({ emit }, inputs, node) => emit('Cast', inputs, { SrcT: typeOf(node.inputs[0]), DstT: typeOf(node) }),
  concat: (builder, inputs, node) =>
    builder.emit('ConcatV2', [...inputs, scalar(builder, node.attrs.axis, 'int32')], {
      T: typeOf(node),
      N: inputs.length,
    }),
  gather: (builder, inputs, node) =>
    builder.emit('GatherV2', [...inputs, scalar(builder, node.attrs.axis, 'int32')], {
      Tparams: typeOf(node),
      Tindices: INT,
      Taxis: INT,
    }),
  pad({ emit, sizes }, [x], node) {
    const { before, after } = node.attrs;
    const pairs = emit(
      'Reshape',
      [sizes(before.flatMap((size, axis) => [size, after[axis]])), sizes([before.length, 2])],
      { T: INT },
    );
    return emit('Pad', [x, pairs], { T: typeOf(node) });
  },
  reshape: ({ emit, sizes }, [x], node) => emit('Reshape', [x, sizes(node.shape)], { T: typeOf(node) }),
  segmentSum: (builder, inputs, node) =>
    builder.emit('UnsortedSegmentSum', [...inputs, scalar(builder, node.shape[0], 'int32')], {
      T: typeOf(node),
      Tindices: INT,
    }),
  slice: ({ emit, sizes }, [x], node) =>
    emit('Slice', [x, sizes(node.attrs.begin), sizes(node.shape)], { T: typeOf(node), Index: INT }),
  tile: ({ emit, sizes }, [x], node) => emit('Tile', [x, sizes(node.attrs.repeats)], { T: typeOf(node) }),
  transpose: ({ emit, sizes }, [x], node) => emit('Transpose', [x, sizes(node.attrs.order)], { T: typeOf(node) }),
};
