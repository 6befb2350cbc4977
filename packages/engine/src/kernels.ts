import * as tf from '@tensorflow/tfjs';
import type { Arithmetic, Predicate, Reduction, Unary } from './graph.js';
import { nodeOf, record, tensorOf } from './recorder.js';

type Inputs = Record<string, tf.Tensor>;
type Kernel = (inputs: Inputs, attrs: never) => tf.Tensor | tf.Tensor[];

const { assertAndGetBroadcastShape: broadcastShape } = tf.backend_util;
const INT_MAX = 2 ** 31 - 1;
const axisOf = (axis: number, x: tf.Tensor) => tf.util.parseAxisParam(axis, x.shape)[0];
const list = (inputs: Inputs) => Object.values(inputs);
const fill = (shape: number[], value: number, dtype: string) =>
  record(
    'fill',
    [],
    { value: dtype === 'int32' ? Math.max(-INT_MAX, Math.min(Math.trunc(value), INT_MAX)) : value },
    shape,
    dtype,
  );

const asType = (x: tf.Tensor, dtype: tf.DataType) => (x.dtype === dtype ? x : tf.cast(x, dtype));
const float = (x: tf.Tensor) => asType(x, 'float32');
/** Engines have few kernels for truth values, so only logic and layout ops ever see them. */
const numeric = (x: tf.Tensor) => (x.dtype === 'bool' ? tf.cast(x, 'int32') : x);

function unary(op: Unary): Kernel {
  return ({ x }) => record(op, [float(x)], {}, x.shape);
}

/** A unary op whose result has its operand's type. */
function signed(op: Unary, ofIntegers: (x: tf.Tensor, zero: tf.Tensor) => tf.Tensor): Kernel {
  return ({ x }) =>
    x.dtype === 'float32'
      ? record(op, [x], {}, x.shape)
      : asType(ofIntegers(numeric(x), tf.scalar(0, 'int32')), x.dtype);
}

function binary(op: Arithmetic | Predicate, dtype?: 'bool'): Kernel {
  const operand = { and: tf.clone, or: tf.clone, div: float, pow: float }[op as string] ?? numeric;
  return ({ a, b }) => {
    const result = record(op, [operand(a), operand(b)], {}, broadcastShape(a.shape, b.shape), dtype);
    // A whole power may come out a little short, and the cast would then round it down.
    const rounds = op === 'pow' && a.dtype !== 'float32';
    return asType(rounds ? tf.floor(tf.add(result, 0.5)) : result, dtype ?? a.dtype);
  };
}

/** Integers are divided as floats, and what that lost is made good from the remainder. */
function floorDivide({ a, b }: Inputs): tf.Tensor {
  const quotient = (x: tf.Tensor) => tf.cast(tf.floor(tf.div(float(x), float(b))), 'int32');
  const estimate = quotient(a);
  if (a.dtype === 'float32') return estimate;
  const remainder = tf.sub(a, tf.mul(estimate, b));
  return tf.add(estimate, quotient(tf.add(remainder, tf.mul(tf.sign(b), 0.5))));
}

function reduction(op: Reduction): Kernel {
  return (inputs, attrs: { axis?: number[]; reductionIndices?: number[]; keepDims: boolean }) => {
    const x = op === 'mean' ? float(inputs.x) : inputs.x;
    const axes = tf.util.parseAxisParam((attrs.axis ?? attrs.reductionIndices) as number[], x.shape);
    if (!axes.length) return tf.clone(x);
    const shape = x.shape.flatMap((size, axis) => (!axes.includes(axis) ? [size] : attrs.keepDims ? [1] : []));
    return asType(record(op, [numeric(x)], { axes, keepAxes: attrs.keepDims }, shape), x.dtype);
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
  Abs: signed('abs', (x) => tf.maximum(x, tf.neg(x))),
  Erf: unary('erf'),
  Exp: unary('exp'),
  Floor: unary('floor'),
  Log: unary('log'),
  LogicalNot: ({ x }) => record('not', [x], {}, x.shape),
  Neg: signed('neg', (x, zero) => tf.sub(zero, x)),
  Relu: signed('relu', tf.maximum),
  Sigmoid: unary('sigmoid'),
  Sign: signed('sign', (x) => tf.sign(float(x))),
  Softplus: unary('softplus'),
  Sqrt: unary('sqrt'),
  Tanh: unary('tanh'),
  // Near 0, adding 1 would round x away.
  Log1p: ({ x }) => tf.where(tf.less(tf.abs(x), 3e-3), tf.mul(x, tf.sub(1, tf.mul(x, 0.5))), tf.log(tf.add(x, 1))),
  Reciprocal: ({ x }) => tf.div(1, x),
  Rsqrt: ({ x }) => tf.div(1, tf.sqrt(x)),
  Square: ({ x }) => tf.mul(x, x),
  Step: ({ x }, { alpha }: { alpha: number }) =>
    tf.where(tf.greater(x, 0), tf.onesLike(x), tf.fill(x.shape, alpha, x.dtype)),
  ClipByValue: ({ x }, attrs: tf.ClipByValueAttrs) =>
    tf.minimum(tf.maximum(x, fill([], attrs.clipValueMin, x.dtype)), fill([], attrs.clipValueMax, x.dtype)),

  Add: binary('add'),
  FloorDiv: floorDivide,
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
    const choices = [t, e].map((x) => numeric(asType(x, dtype)));
    return asType(record('select', [condition, ...choices], {}, t.shape, choices[0].dtype), dtype);
  },

  All: reduction('min'),
  Any: reduction('max'),
  Max: reduction('max'),
  Mean: reduction('mean'),
  Min: reduction('min'),
  Sum: reduction('sum'),
  ArgMax({ x }, attrs: tf.ArgMaxAttrs) {
    const axis = axisOf(attrs.axis, x);
    return record('argMax', [numeric(x)], { axis }, x.shape.toSpliced(axis, 1), 'int32');
  },
  Softmax: ({ logits }) => record('softmax', [logits], {}, logits.shape),
  BatchMatMul({ a, b }, { transposeA, transposeB }: tf.BatchMatMulAttrs) {
    const [rows, inner] = transposeA ? a.shape.slice(-2).reverse() : a.shape.slice(-2);
    const [depth, columns] = transposeB ? b.shape.slice(-2).reverse() : b.shape.slice(-2);
    if (inner !== depth) throw new Error(`@adduce/engine: matMul cannot multiply [${a.shape}] by [${b.shape}].`);
    const batch = broadcastShape(a.shape.slice(0, -2), b.shape.slice(0, -2));
    return asType(record('matMul', [a, b].map(float), { transposeA, transposeB }, [...batch, rows, columns]), a.dtype);
  },

  Fill: (_, { shape, value, dtype }: tf.FillAttrs) => fill(shape, Number(value), dtype ?? 'float32'),
  OnesLike: ({ x }) => fill(x.shape, 1, x.dtype),
  ZerosLike: ({ x }) => fill(x.shape, 0, x.dtype),
  Range(_, { start, stop, step, dtype }: tf.RangeAttrs) {
    const counts = record('iota', [], {}, [Math.max(0, Math.ceil((stop - start) / step))], dtype);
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
    const pad = (values: tf.Tensor) => asType(record('pad', [numeric(values)], { before, after }, shape), x.dtype);
    if (constantValue === 0) return pad(x);
    return tf.where(tf.cast(pad(tf.onesLike(x)), 'bool'), pad(x), tf.fill(shape, constantValue, x.dtype));
  },
  Concat(inputs, attrs: tf.ConcatAttrs) {
    const parts = list(inputs).map((part) => asType(part, inputs[0].dtype));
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
  ScatterNd({ indices, updates }, { shape }: tf.ScatterNdAttrs) {
    if (indices.rank !== 2 || indices.shape[1] !== 1)
      throw new Error('@adduce/engine: scatterND can only be compiled with one index for each row.');
    return record('segmentSum', [float(updates), tf.reshape(indices, [-1])], {}, shape);
  },
  UnsortedSegmentSum({ x, segmentIds: ids }, { numSegments }: tf.UnsortedSegmentSumAttrs) {
    if (ids.rank !== 1)
      throw new Error('@adduce/engine: unsortedSegmentSum can only be compiled with a vector of ids.');
    // TF.js drops a row whose id is out of range, where an engine may wrap around or fail.
    const inRange = tf.clipByValue(ids, 0, numSegments - 1);
    const kept = tf.reshape(
      tf.equal(ids, inRange),
      x.shape.map((size, axis) => (axis ? 1 : size)),
    );
    const rows = tf.where(kept, float(x), 0);
    return record('segmentSum', [rows, inRange], {}, x.shape.with(0, numSegments));
  },
};
