import * as tf from '@tensorflow/tfjs';

export type CompositeAttributes = Record<string, number>;

/** A backend that records kernels can also be told which of them together make one larger op. */
export interface CompositeRecorder {
  recordComposite<T extends tf.Tensor>(
    name: string,
    inputs: tf.Tensor[],
    attributes: CompositeAttributes,
    result: T,
  ): T;
}

export interface Composite<T extends tf.Tensor> {
  name: string;
  inputs: tf.Tensor[];
  /** Further operands, which get no gradient. Both functions receive them after the inputs. */
  fixed?: tf.Tensor[];
  attributes?: CompositeAttributes;
  forward(inputs: tf.Tensor[]): T;
  /** The gradient for each input, given the result's. */
  backward(gradient: tf.Tensor, inputs: tf.Tensor[]): tf.Tensor[];
}

/** Runs an op that has its own gradient. An engine may replace `forward` with one fused kernel of that name. */
export function composite<T extends tf.Tensor>(op: Composite<T>): T {
  const { name, inputs, fixed = [], attributes = {}, forward, backward } = op;
  const operands = [...inputs, ...fixed];
  return tf.customGrad((...args) => {
    (args.at(-1) as tf.GradSaveFunc)(operands);
    const result = forward(operands);
    const recorder = tf.backend() as Partial<CompositeRecorder>;
    return { value: recorder.recordComposite?.(name, operands, attributes, result) ?? result, gradFunc: backward };
  })(...inputs) as T;
}

/** Lets an engine replace `result` with one fused kernel of that name, where no gradient is being taken through it. */
export function fusible<T extends tf.Tensor>(
  name: string,
  inputs: tf.Tensor[],
  attributes: CompositeAttributes,
  result: T,
): T {
  if (tf.engine().isTapeOn()) return result;
  return (tf.backend() as Partial<CompositeRecorder>).recordComposite?.(name, inputs, attributes, result) ?? result;
}

export function stopGradient<T extends tf.Tensor>(x: T): T {
  return composite({
    name: 'stopGradient',
    inputs: [x],
    forward: () => tf.clone(x),
    backward: (gradient) => [tf.zerosLike(gradient)],
  });
}
