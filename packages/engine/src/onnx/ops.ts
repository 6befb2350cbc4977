import type { Node, Op, Reduction } from '../graph.js';
import { inputName, noiseName } from '../signature.js';
import { type Builder, ELEMENT_TYPES, MICROSOFT } from './builder.js';

/** Emits one node's ONNX form, given the names of its inputs, and returns the name of its result. */
export type Lowering<O extends Op> = (builder: Builder, inputs: string[], node: Node<O>) => string;

function direct(opType: string) {
  return ({ emit }: Builder, inputs: string[]) => emit(opType, inputs);
}

function reduction(opType: string): Lowering<Reduction> {
  return ({ emit, sizes }, [x], { attrs }) =>
    emit(opType, [x, sizes(attrs.axes)], { keepdims: Number(attrs.keepAxes) });
}

/** The composite ops that ONNX has one kernel for. */
export const FUSED: Record<string, Lowering<'composite'>> = {
  attention({ emit, sizes }, [query, key, value, mask, bias], { attrs, inputs }) {
    const [heads, batch, , width] = inputs[0].shape as number[];
    // ONNX Runtime cancels this against the transpose that split the heads.
    const joined = [query, key, value].map((x, index) =>
      emit('Reshape', [
        emit('Transpose', [x], { perm: [1, 2, 0, 3] }),
        sizes([batch, inputs[index].shape[2], heads * width]),
      ]),
    );
    const operands = [...joined, '', emit('Cast', [mask], { to: ELEMENT_TYPES.int32 })];
    if (bias) operands.push(emit('Transpose', [bias], { perm: [1, 0, 2, 3] }));
    return emit(`${MICROSOFT}:MultiHeadAttention`, operands, {
      num_heads: heads,
      scale: { float: attrs.attributes.scale },
      mask_filter_value: { float: attrs.attributes.masked },
    });
  },
  gelu: direct('Gelu'),
  linear: ({ emit }, inputs) => emit('Gemm', inputs, { transB: 1 }),
  layerNorm: ({ emit }, inputs, { attrs }) =>
    emit('LayerNormalization', inputs, { epsilon: { float: attrs.attributes.epsilon } }),
};

export const OPS: { [O in Op]: Lowering<O> } = {
  input: ({ external }, _, { attrs, dtype, shape }) =>
    attrs.role === 'constant' ? external(inputName(attrs.name), dtype, shape as number[]) : inputName(attrs.name),
  noise: (_builder, _inputs, { attrs }) => noiseName(attrs.draw),
  constant: ({ constant }, _, { attrs, shape, dtype }) =>
    constant({ data: attrs.data, shape: shape as number[], dtype }),
  fill({ emit, scalar, sizes }, _, { attrs, shape, dtype }) {
    const value = scalar(attrs.value, dtype);
    return shape.length ? emit('Expand', [value, sizes(shape)]) : value;
  },
  iota: ({ emit, scalar }, _, { shape, dtype }) =>
    emit('Range', [scalar(0, dtype), scalar(shape[0], dtype), scalar(1, dtype)]),
  composite: (builder, inputs, node) => FUSED[node.attrs.name](builder, inputs, node),

  abs: direct('Abs'),
  erf: direct('Erf'),
  exp: direct('Exp'),
  floor: direct('Floor'),
  log: direct('Log'),
  neg: direct('Neg'),
  not: direct('Not'),
  relu: direct('Relu'),
  sigmoid: direct('Sigmoid'),
  sign: direct('Sign'),
  softplus: direct('Softplus'),
  sqrt: direct('Sqrt'),
  tanh: direct('Tanh'),
  add: direct('Add'),
  div: direct('Div'),
  maximum: direct('Max'),
  minimum: direct('Min'),
  mul: direct('Mul'),
  pow: direct('Pow'),
  sub: direct('Sub'),
  and: direct('And'),
  equal: direct('Equal'),
  greater: direct('Greater'),
  greaterEqual: direct('GreaterOrEqual'),
  less: direct('Less'),
  lessEqual: direct('LessOrEqual'),
  or: direct('Or'),
  select: direct('Where'),
  softmax: direct('Softmax'),

  max: reduction('ReduceMax'),
  mean: reduction('ReduceMean'),
  min: reduction('ReduceMin'),
  sum: reduction('ReduceSum'),
  argMax: ({ emit }, inputs, { attrs }) =>
    emit('Cast', [emit('ArgMax', inputs, { axis: attrs.axis, keepdims: 0 })], { to: ELEMENT_TYPES.int32 }),
  // A transpose of its own would be merged with the one that splits heads, into a far slower one.
  matMul: ({ emit }, inputs, { attrs, shape }) =>
    emit(shape.length === 2 ? 'Gemm' : `${MICROSOFT}:FusedMatMul`, inputs, {
      transA: Number(attrs.transposeA),
      transB: Number(attrs.transposeB),
    }),

  broadcast: ({ emit, sizes }, [x], { shape }) => emit('Expand', [x, sizes(shape)]),
  cast: ({ emit }, inputs, { dtype }) => emit('Cast', inputs, { to: ELEMENT_TYPES[dtype] }),
  concat: ({ emit }, inputs, { attrs }) => emit('Concat', inputs, attrs),
  gather: ({ emit }, inputs, { attrs }) => emit('Gather', inputs, attrs),
  pad: ({ emit, sizes }, [x], { attrs }) => emit('Pad', [x, sizes([...attrs.before, ...attrs.after])]),
  reshape: ({ emit, sizes }, [x], { shape }) => emit('Reshape', [x, sizes(shape)], { allowzero: 1 }),
  slice: ({ emit, sizes }, [x], { attrs }) => emit('Slice', [x, sizes(attrs.begin), sizes(attrs.end)]),
  tile: ({ emit, sizes }, [x], { attrs }) => emit('Tile', [x, sizes(attrs.repeats)]),
  transpose: ({ emit }, inputs, { attrs }) => emit('Transpose', inputs, { perm: attrs.order }),
  segmentSum({ emit, sizes, scalar }, [x, segments], { shape, dtype, inputs }) {
    const column = emit('Reshape', [segments, sizes(shape.map((_, axis) => (axis ? 1 : -1)))]);
    const indices = emit('Expand', [column, sizes(inputs[0].shape)]);
    const zeros = emit('Expand', [scalar(0, dtype), sizes(shape)]);
    return emit('ScatterElements', [zeros, indices, x], { reduction: 'add' });
  },
};
