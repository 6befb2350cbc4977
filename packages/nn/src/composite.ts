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
  attributes?: CompositeAttributes;
  forward(inputs: tf.Tensor[]): T;
  /** The gradient for each input, given the result's. */
  backward(gradient: tf.Tensor, inputs: tf.Tensor[]): tf.Tensor[];
}

/** Runs an op that has its own gradient. An engine may replace `forward` with one fused kernel of that name. */
export function composite<T extends tf.Tensor>({ name, inputs, attributes = {}, forward, backward }: Composite<T>): T {
  return tf.customGrad((...args) => {
    (args.at(-1) as tf.GradSaveFunc)(inputs);
    const result = forward(inputs);
    const recorder = tf.backend() as Partial<CompositeRecorder>;
    return { value: recorder.recordComposite?.(name, inputs, attributes, result) ?? result, gradFunc: backward };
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
