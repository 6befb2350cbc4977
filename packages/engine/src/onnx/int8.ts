import { sizeOf } from '@adduce/nn/arrays';
import type { Node } from '../graph.js';
import { LARGE_BYTES, MICROSOFT } from './builder.js';
import { codesName, stepsName } from './int8-weights.js';
import type { Lowering } from './ops.js';

/** A layer with few outputs, such as a classifier's last, costs little and would feel the rounding most. */
const LEAST_OUTPUTS = 32;

/** Whether a node is a large linear layer with constant weights. */
export function suitsInt8(node: Node): boolean {
  if (node.op !== 'composite' || node.attrs.name !== 'linear') return false;
  const weight = node.inputs[1];
  const shape = weight.shape as number[];
  const isConstant = weight.op === 'constant' || (weight.op === 'input' && weight.attrs.role === 'constant');
  return isConstant && shape[0] >= LEAST_OUTPUTS && sizeOf(shape) * Float32Array.BYTES_PER_ELEMENT >= LARGE_BYTES;
}

/** Each row of activations has a scale of its own, so neither batch mates nor padding can change its result. */
export const int8Linear: Lowering<'composite'> = ({ emit, external, scalar, sizes }, [x, weight, bias], { inputs }) => {
  const [outputs, width] = inputs[1].shape as number[];
  const zero = scalar(128, 'uint8');
  const extreme = emit('ReduceMax', [emit('Abs', [x]), sizes([1])], { keepdims: 0 });
  const step = emit('Max', [emit('Mul', [extreme, scalar(1 / 127, 'float32')]), scalar(1e-30, 'float32')]);
  const codes = emit('QuantizeLinear', [x, step, emit('Expand', [zero, sizes([inputs[0].shape[0]])])], { axis: 0 });
  const product = emit(`${MICROSOFT}:MatMulIntegerToFloat`, [
    codes,
    external(codesName(weight), 'int8', [width, outputs]),
    scalar(1, 'float32'),
    external(stepsName(weight), 'float32', [outputs]),
    zero,
  ]);
  return emit('Add', [emit('Mul', [product, emit('Unsqueeze', [step, sizes([1])])]), bias]);
};
