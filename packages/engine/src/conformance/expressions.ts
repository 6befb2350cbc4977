import { mapValues, type Random, type Tensors } from '@adduce/nn';
import * as tf from '@tensorflow/tfjs';
import type { Traceable } from '../trace.js';

export type Expressions = Record<string, (inputs: Tensors, random: Random) => tf.Tensor>;

/**
 * Joins expressions into one function, so that they share a session. Each of `differentiated` also gives its
 * gradient for every input that it uses, under random weights, since a plain sum would hide a permuted gradient.
 */
export function together(differentiated: Expressions, plain: Expressions = {}): Traceable {
  return (inputs, random) => {
    const outputs = mapValues(plain, (expression) => expression(inputs, random));
    const names = Object.keys(inputs).filter((name) => inputs[name].dtype === 'float32');
    const variables = names.map((name) => inputs[name]);
    for (const [name, expression] of Object.entries(differentiated)) {
      function loss() {
        outputs[name] = tf.keep(expression(inputs, random));
        return tf.sum(tf.mul(outputs[name], random.normal(outputs[name].shape)));
      }
      const { grads } = tf.engine().gradients(loss, variables, undefined, true);
      for (const [index, gradient] of grads.entries()) {
        if (gradient) outputs[`gradient of ${name} for ${names[index]}`] = gradient;
      }
      const kept = outputs[name];
      outputs[name] = tf.clone(kept);
      kept.dispose();
    }
    return outputs;
  };
}
