import type { Op } from '../graph.js';
import { sameShape } from '../size.js';
import { ELEMENT_TYPES } from './builder.js';
import { type Lowering, OPS } from './ops.js';

/** The provider cannot move truth values about, so they travel as integers. */
function viaIntegers<O extends Op>(lowering: Lowering<O>): Lowering<O> {
  return (builder, inputs, node) => {
    if (node.dtype !== 'bool') return lowering(builder, inputs, node);
    const integers = inputs.map((x) => builder.emit('Cast', [x], { to: ELEMENT_TYPES.int32 }));
    return builder.emit('Cast', [lowering(builder, integers, node)], { to: ELEMENT_TYPES.bool });
  };
}

/** Its attention kernel takes no mask. */
export const WEBGPU_FUSED = ['gelu', 'layerNorm', 'linear'];

/** Other forms of the ops that ONNX Runtime's WebGPU provider would leave to the CPU, or fail on. */
export const WEBGPU_OPS: Partial<typeof OPS> = {
  concat: viaIntegers(OPS.concat),
  slice: viaIntegers(OPS.slice),
  tile: viaIntegers(OPS.tile),
  transpose: viaIntegers(OPS.transpose),
  matMul(builder, inputs, node) {
    if (node.shape.length === 2) return OPS.matMul(builder, inputs, node);
    const turned = [node.attrs.transposeA, node.attrs.transposeB].map((transpose, side) => {
      const order = [...node.inputs[side].shape.keys()];
      const perm = [...order.slice(0, -2), ...order.slice(-2).reverse()];
      return transpose ? builder.emit('Transpose', [inputs[side]], { perm }) : inputs[side];
    });
    return builder.emit('MatMul', turned);
  },
  or({ emit }, inputs) {
    const negated = inputs.map((x) => emit('Not', [x]));
    return emit('Not', [emit('And', negated)]);
  },
  sign({ emit, scalar }, [x]) {
    const is = (opType: string) =>
      emit('Cast', [emit(opType, [x, scalar(0, 'float32')])], { to: ELEMENT_TYPES.float32 });
    return emit('Sub', [is('Greater'), is('Less')]);
  },
  // Its Pow broadcasts only scalars.
  pow({ emit, sizes }, inputs, node) {
    const fits = node.inputs.map(({ shape }) => !shape.length || sameShape(shape, node.shape));
    const operands = inputs.map((x, side) => (fits[side] ? x : emit('Expand', [x, sizes(node.shape)])));
    return emit('Pow', operands);
  },
};
