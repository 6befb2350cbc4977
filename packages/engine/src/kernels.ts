import * as tf from '@tensorflow/tfjs';
import type { Arithmetic, Predicate, Reduction, Unary } from './graph.js';
import { nodeOf, record, tensorOf } from './recorder.js';

type Inputs = Record<string, tf.Tensor>;
type Kernel = (inputs: Inputs, attrs: never) => tf.Tensor | tf.Tensor[];

const { assertAndGetBroadcastShape: broadcastShape } = tf.backend_util;
const axisOf = (axis: number, x: tf.Tensor) => tf.util.parseAxisParam(axis, x.shape)[0];
const list = (inputs: Inputs) => Object.values(inputs);
const fill = (shape: number[], value: number, dtype: string) => record('fill', [], { value }, shape, dtype);

function unary(op: Unary): Kernel {
  const keepsType = ['abs', 'neg', 'not', 'relu', 'sign'].includes(op);
  return ({ x }) => record(op, [keepsType ? x : tf.cast(x, 'float32')], {}, x.shape);
}

function binary(op: Arithmetic | Predicate, dtype?: 'bool'): Kernel {
  return ({ a, b }) => record(op, [a, b], {}, broadcastShape(a.shape, b.shape), dtype);
}

function reduction(op: Reduction): Kernel {
  return (inputs, attrs: { axis?: number[]; reductionIndices?: number[]; keepDims: boolean }) => {
    const x = op === 'mean' ? tf.cast(inputs.x, 'float32') : inputs.x;
    const axes = tf.util.parseAxisParam((attrs.axis ?? attrs.reductionIndices) as number[], x.shape);
    if (!axes.length) return tf.clone(x);
    const shape = x.shape.flatMap((size, axis) => (!axes.includes(axis) ? [size] : attrs.keepDims ? [1] : []));
    return record(op, [x], { axes, keepAxes: attrs.keepDims }, shape);
  };
}

function split(x: tf.Tensor, sizes: number[], axis: number): tf.Tensor[] {
  const begin = x.shape.map(() => 0);
  return sizes.map((size) => {
    const part = tf.slice(x, [...begin], x.shape.with(axis, size));
    begin[axis] += size;
    return part;
  });
}

/** Each TF.js kernel that can be traced, as a node or in terms of other kernels. */
export const KERNELS: Record<string, Kernel> = {
  Abs: unary('abs'),
  Erf: unary('erf'),
  Exp: unary('exp'),
  Floor: unary('floor'),
  Log: unary('log'),
  LogicalNot: unary('not'),
  Neg: unary('neg'),
  Relu: unary('relu'),
  Sigmoid: unary('sigmoid'),
  Sign: unary('sign'),
  Softplus: unary('softplus'),
  Sqrt: unary('sqrt'),
  Tanh: unary('tanh'),
  Log1p: ({ x }) => tf.log(tf.add(x, 1)),
  Reciprocal: ({ x }) => tf.div(1, x),
  Rsqrt: ({ x }) => tf.div(1, tf.sqrt(x)),
  Square: ({ x }) => tf.mul(x, x),
  Step: ({ x }, { alpha }: { alpha: number }) => tf.where(tf.greater(x, 0), tf.onesLike(x), tf.fill(x.shape, alpha)),
  ClipByValue: ({ x }, attrs: tf.ClipByValueAttrs) => tf.minimum(tf.maximum(x, attrs.clipValueMin), attrs.clipValueMax),

  Add: binary('add'),
  Maximum: binary('maximum'),
  Minimum: binary('minimum'),
  Multiply: binary('mul'),
  Pow: binary('pow'),
  RealDiv: binary('div'),
  Sub: binary('sub'),
  Equal: binary('equal', 'bool'),
  Greater: binary('greater', 'bool'),
  GreaterEqual: binary('greaterEqual', 'bool'),
  Less: binary('less', 'bool'),
  LessEqual: binary('lessEqual', 'bool'),
  LogicalAnd: binary('and', 'bool'),
  LogicalOr: binary('or', 'bool'),
  NotEqual: ({ a, b }) => tf.logicalNot(tf.equal(a, b)),
  SquaredDifference: ({ a, b }) => tf.square(tf.sub(a, b)),
  AddN: (inputs) => list(inputs).reduce((sum, x) => tf.add(sum, x), tf.zerosLike(inputs[0])),
  Select({ condition, t, e }) {
    const dtype = tf.upcastType(t.dtype, e.dtype);
    return record('select', [condition, tf.cast(t, dtype), tf.cast(e, dtype)], {}, t.shape, dtype);
  },

  Max: reduction('max'),
  Mean: reduction('mean'),
  Min: reduction('min'),
  Sum: reduction('sum'),
  ArgMax({ x }, attrs: tf.ArgMaxAttrs) {
    const axis = axisOf(attrs.axis, x);
    return record('argMax', [x], { axis }, x.shape.toSpliced(axis, 1), 'int32');
  },
  Softmax: ({ logits }) => record('softmax', [logits], {}, logits.shape),
  BatchMatMul({ a, b }, { transposeA, transposeB }: tf.BatchMatMulAttrs) {
    const [rows, inner] = transposeA ? a.shape.slice(-2).reverse() : a.shape.slice(-2);
    const [depth, columns] = transposeB ? b.shape.slice(-2).reverse() : b.shape.slice(-2);
    if (inner !== depth) throw new Error(`@adduce/engine: matMul cannot multiply [${a.shape}] by [${b.shape}].`);
    const batch = broadcastShape(a.shape.slice(0, -2), b.shape.slice(0, -2));
    return record('matMul', [a, b], { transposeA, transposeB }, [...batch, rows, columns]);
  },

  Fill: (_, { shape, value, dtype }: tf.FillAttrs) => fill(shape, Number(value), dtype ?? 'float32'),
  OnesLike: ({ x }) => fill(x.shape, 1, x.dtype),
  ZerosLike: ({ x }) => fill(x.shape, 0, x.dtype),
  Range(_, { start, stop, step, dtype }: tf.RangeAttrs) {
    const counts = record('iota', [], {}, [Math.ceil((stop - start) / step)], dtype);
    return tf.add(tf.mul(counts, tf.scalar(step, dtype)), tf.scalar(start, dtype));
  },
  OneHot({ indices }, { depth, onValue, offValue, dtype }: tf.OneHotAttrs) {
    const hot = tf.cast(tf.equal(tf.expandDims(indices, -1), tf.range(0, depth, 1, 'int32')), dtype);
    return tf.add(tf.mul(hot, tf.scalar(onValue - offValue, dtype)), tf.scalar(offValue, dtype));
  },

  Identity: ({ x }) => tensorOf(nodeOf(x)),
  Cast: ({ x }, { dtype }: tf.CastAttrs) => record('cast', [x], {}, x.shape, dtype),
  Reshape: ({ x }, { shape }: tf.ReshapeAttrs) =>
    record('reshape', [x], {}, tf.util.inferFromImplicitShape(shape, x.size)),
  ExpandDims: ({ input }, { dim }: tf.ExpandDimsAttrs) =>
    tf.reshape(input, input.shape.toSpliced(dim < 0 ? input.rank + dim + 1 : dim, 0, 1)),
  Transpose({ x }, { perm: order }: tf.TransposeAttrs) {
    const shape = order.map((axis) => x.shape[axis]);
    return record('transpose', [x], { order }, shape);
  },
  Tile({ x }, { reps: repeats }: tf.TileAttrs) {
    const shape = x.shape.map((size, axis) => size * repeats[axis]);
    return record('tile', [x], { repeats }, shape);
  },
  Slice({ x }, attrs: tf.SliceAttrs) {
    const [begin, shape] = tf.slice_util.parseSliceParams(x, attrs.begin, attrs.size);
    tf.slice_util.assertParamsValid(x, begin, shape);
    return record('slice', [x], { begin, end: begin.map((start, axis) => start + shape[axis]) }, shape);
  },
  PadV2({ x }, { paddings, constantValue }: tf.PadV2Attrs) {
    const [before, after] = [0, 1].map((side) => paddings.map((pair) => pair[side]));
    const shape = x.shape.map((size, axis) => before[axis] + size + after[axis]);
    const pad = (values: tf.Tensor) => record('pad', [values], { before, after }, shape);
    if (constantValue === 0) return pad(x);
    return tf.where(tf.cast(pad(tf.onesLike(x)), 'bool'), pad(x), tf.fill(shape, constantValue, x.dtype));
  },
  Concat(inputs, attrs: tf.ConcatAttrs) {
    const parts = list(inputs);
    const axis = axisOf(attrs.axis, parts[0]);
    const size = parts.reduce((sum, part) => sum + part.shape[axis], 0);
    return record('concat', parts, { axis }, parts[0].shape.with(axis, size));
  },
  Pack(inputs, { axis }: tf.PackAttrs) {
    const parts = list(inputs).map((part) => tf.expandDims(part, axis));
    return tf.concat(parts, axis);
  },
  SplitV({ x }, attrs: tf.SplitVAttrs) {
    const axis = axisOf(attrs.axis, x);
    return split(x, tf.backend_util.prepareSplitSize(x, attrs.numOrSizeSplits, axis), axis);
  },
  Unpack({ value }, attrs: tf.UnpackAttrs) {
    const axis = axisOf(attrs.axis, value);
    const parts = split(value, Array(value.shape[axis]).fill(1), axis);
    return parts.map((part) => tf.reshape(part, value.shape.toSpliced(axis, 1)));
  },
  GatherV2({ x, indices }, attrs: tf.GatherV2Attrs) {
    if (attrs.batchDims) throw new Error('@adduce/engine: gather cannot be compiled with batchDims.');
    const axis = axisOf(attrs.axis, x);
    return record('gather', [x, indices], { axis }, x.shape.toSpliced(axis, 1, ...indices.shape));
  },
  UnsortedSegmentSum: ({ x, segmentIds }, { numSegments }: tf.UnsortedSegmentSumAttrs) =>
    record('segmentSum', [x, segmentIds], {}, x.shape.with(0, numSegments)),
};
