import { sizeOf } from '@adduce/nn/arrays';
import type { Node } from '../graph.js';
import { ELEMENT_TYPES, LARGE_BYTES, MICROSOFT } from './builder.js';
import { roundedName } from './int8-weights.js';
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

/**
 * Each row of activations is rounded to 256 levels between its own extremes, so that no other row has a say in its
 * result. The product takes one scale and one zero for all its rows, so each row's are applied afterwards.
 */
export const int8Linear: Lowering<'composite'> = ({ emit, external, scalar, sizes }, [x, weight, bias], { inputs }) => {
  const [outputs, width] = inputs[1].shape as number[];
  const number = (value: number) => scalar(value, 'float32');
  const vector = (values: string) => emit('Reshape', [values, sizes([-1])]);
  const row = (values: string) => emit('Reshape', [values, sizes([1, outputs])]);

  const depth = emit('Relu', [emit('Neg', [emit('ReduceMin', [x, sizes([1])])])]);
  const height = emit('Relu', [emit('ReduceMax', [x, sizes([1])])]);
  const step = emit('Max', [emit('Div', [emit('Add', [depth, height]), number(255)]), number(1e-30)]);
  const zero = emit('Round', [emit('Div', [depth, step])]);
  const zeroCode = emit('Cast', [zero], { to: ELEMENT_TYPES.uint8 });
  const product = emit(`${MICROSOFT}:MatMulIntegerToFloat`, [
    emit('QuantizeLinear', [x, vector(step), vector(zeroCode)], { axis: 0 }),
    external(roundedName('codes', weight), 'int8', [width, outputs]),
    number(1),
    external(roundedName('steps', weight), 'float32', [outputs]),
  ]);

  // One thin product takes away what the zeros added, and adds the bias.
  const shift = emit('Neg', [emit('Mul', [zero, step])]);
  const factors = emit('Pad', [shift, sizes([0, 0, 0, 1]), number(1)]);
  const terms = [external(roundedName('sums', weight), 'float32', [outputs]), bias].map(row);
  return emit('Gemm', [factors, emit('Concat', terms, { axis: 0 }), emit('Mul', [product, step])]);
};
