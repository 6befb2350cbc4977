import {
  type Arrays,
  adamW,
  attend,
  clipping,
  createRandom,
  crossEntropy,
  dropout,
  gradientsOf,
  initLayerNorm,
  initLinear,
  initMlp,
  layerNorm,
  linear,
  mapParams,
  mapValues,
  maskedMean,
  mlp,
  namedParams,
  type Random,
  scalarArray,
  splitHeads,
  type Tensors,
  withParams,
} from '@adduce/nn';
import * as tf from '@tensorflow/tfjs';
import { compileMachine } from '../compile.js';
import type { Target } from '../target.js';
import type { Traceable } from '../trace.js';
import { assertClose, runEagerly } from './compare.js';
import { batchOf } from './layers.js';

const WIDTH = 8;

function init() {
  const random = createRandom(1);
  const [query, key, value] = [0, 1, 2].map(() => initLinear(random, WIDTH, WIDTH));
  const words = random.normal([3, WIDTH]);
  return { words, query, key, value, norm: initLayerNorm(WIDTH), classifier: initMlp(random, WIDTH, 16, 3) };
}

function lossOf(params: ReturnType<typeof init>, { x, ids, mask, labels }: Tensors, random: Random): tf.Tensor {
  const noise = { rate: 0.1, random };
  const states = tf.add(x, tf.reshape(tf.gather(params.words, tf.reshape(ids, [-1])), x.shape));
  const [query, key, value] = [params.query, params.key, params.value].map((p) => splitHeads(linear(p, states), 2));
  const attended = dropout(attend(query, key, value, { mask, dropout: noise }), noise);
  const summary = maskedMean(layerNorm(params.norm, tf.add(states, attended)), mask);
  return tf.mean(crossEntropy(mlp(params.classifier, summary), labels));
}

/** Parameters, their gradients and AdamW's two means. */
const firstState: Traceable = () => {
  const value = init();
  const zeros = mapParams(value, tf.zerosLike);
  return namedParams({ value, gradient: zeros, first: zeros, second: zeros });
};

function partOf(state: Tensors, part: string): Tensors {
  return mapValues(namedParams(init()), (_, name) => state[`${part}.${name}`]);
}

const gradients: Traceable = (inputs, random) => {
  const values = partOf(inputs, 'value');
  const params = withParams(init(), values);
  const gradient = gradientsOf(() => lossOf(params, inputs, random), values);
  return { loss: lossOf(params, inputs, random), ...namedParams({ gradient }) };
};

const apply: Traceable = (inputs) => {
  const [value, gradient, first, second] = ['value', 'gradient', 'first', 'second'].map((p) => partOf(inputs, p));
  const { norm, scale } = clipping(Object.values(gradient), 1);
  const options = { rate: inputs.rate, step: inputs.step, weightDecay: 0.1, gradientScale: scale };
  const outputs: Tensors = { norm };
  for (const name in value) {
    const next = adamW({ value: value[name], first: first[name], second: second[name] }, gradient[name], options);
    for (const [part, tensor] of Object.entries(next)) outputs[`${part}.${name}`] = tensor;
  }
  return outputs;
};

/** Trains a small attention model, with dropout and batches of changing size, as the trainer does: in two graphs. */
export async function checkTraining(target: Target): Promise<void> {
  const batches = [batchOf(3, 5), batchOf(2, 7), batchOf(3, 5), batchOf(4, 2), batchOf(3, 5)];
  const schedule = (step: number) => ({ rate: scalarArray(0.01), step: scalarArray(step + 1) });
  const functions = { gradients: { fn: gradients, inputs: batches[0] }, apply: { fn: apply, inputs: schedule(0) } };
  const state = runEagerly(firstState, {});
  const machine = await compileMachine(functions, { ...state }, target);

  async function runBoth(name: keyof typeof functions, inputs: Arrays, step: number): Promise<void> {
    const returned: Arrays = {};
    const outputs = runEagerly(functions[name].fn, { ...state, ...inputs }, [7, step]);
    for (const [key, array] of Object.entries(outputs)) (key in state ? state : returned)[key] = array;
    assertClose(await machine.run(name, inputs, [7, step]), returned, target.precision, `At step ${step + 1}`);
  }

  try {
    for (const [step, batch] of batches.entries()) {
      await runBoth('gradients', batch, step);
      await runBoth('apply', schedule(step), step);
    }
    // Softmax ignores the keys' bias, so its gradient is rounding error, which AdamW scales up to a whole step.
    const { 'value.key.bias': _, ...expected } = state;
    assertClose(await machine.read(Object.keys(expected)), expected, target.precision, 'After training');
  } finally {
    await machine.dispose();
  }
}
