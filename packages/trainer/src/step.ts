import { compile, type Program } from '@adduce/engine';
import {
  type Arrays,
  adamW,
  clipping,
  gradientsOf,
  mapValues,
  type Seed,
  scalarArray,
  type Tensors,
  withParams,
} from '@adduce/nn';
import * as tf from '@tensorflow/tfjs';
import { chunks } from './batches.js';
import type { Settings } from './settings.js';
import { groupOf, joinGroups, type State, stateOf } from './state.js';
import type { Task } from './task.js';

export interface StepResult {
  state: State;
  /** Each loss's mean over the step's examples, before the update. */
  losses: Record<string, number>;
  /** Before clipping. */
  gradientNorm: number;
}

export interface Stepper<Features> {
  /** Leaves `state` as it is. `step` counts from 1. */
  run(state: State, features: Features[], step: number, rate: number): Promise<StepResult>;
  dispose(): Promise<void>;
}

/** Compiles a training step as two graphs, `gradients` and `apply`, with accumulation between them. */
export async function compileStep<Features, Params>(
  task: Task<never, Features, Params>,
  params: Params,
  example: { state: State; batch: Arrays },
  settings: Settings,
): Promise<Stepper<Features>> {
  const gradients = await compileGradients(task, params, example.state.value, example.batch);
  const apply = await compileApply(task, example.state, settings);

  async function accumulate(value: Arrays, features: Features[], seed: Seed): Promise<Arrays> {
    const share = scalarArray(1 / features.length);
    let totals: Arrays | undefined;
    for (const [index, part] of chunks(features, settings.batchSize).entries()) {
      const results = await gradients.run(
        { ...joinGroups({ value, batch: task.collate(part) }), share },
        [seed, index].flat(),
      );
      totals = totals ? addInto(totals, results) : results;
    }
    return totals as Arrays;
  }

  return {
    async run(state, features, step, rate) {
      const totals = await accumulate(state.value, features, [settings.seed, step]);
      const inputs = joinGroups({ ...state, gradient: groupOf(totals, 'gradient') });
      const updated = await apply.run({ ...inputs, rate: scalarArray(rate), step: scalarArray(step) });
      const losses = mapValues(groupOf(totals, 'loss'), ({ data }) => data[0]);
      return { state: stateOf(updated), losses, gradientNorm: updated.norm.data[0] };
    },
    async dispose() {
      await Promise.all([gradients.dispose(), apply.dispose()]);
    },
  };
}

function compileGradients<Params>(
  task: Task<never, unknown, Params>,
  params: Params,
  value: Arrays,
  batch: Arrays,
): Promise<Program> {
  return compile(
    (inputs, random) => {
      const trainable = groupOf(inputs, 'value');
      let loss: Tensors = {};
      const gradient = gradientsOf(() => {
        const { losses } = task.forward(withParams(params, trainable), groupOf(inputs, 'batch'), random);
        loss = mapValues(losses, (each) => tf.mul(tf.sum(each), inputs.share));
        return tf.addN(Object.values(loss));
      }, trainable);
      return joinGroups({ gradient, loss });
    },
    { ...joinGroups({ value, batch }), share: scalarArray(0) },
  );
}

function compileApply(task: Task<never, unknown, unknown>, state: State, settings: Settings): Promise<Program> {
  return compile(
    (inputs) => {
      const { value, first, second } = stateOf(inputs);
      const gradient = groupOf(inputs, 'gradient');
      const { norm, scale } = clipping(Object.values(gradient), settings.clip);
      const updated = mapValues(value, (tensor, name) =>
        adamW({ value: tensor, first: first[name], second: second[name] }, gradient[name], {
          rate: tf.mul(inputs.rate, task.rateOf?.(name) ?? 1),
          step: inputs.step,
          weightDecay: tensor.rank > 1 ? settings.weightDecay : 0,
          gradientScale: scale,
        }),
      );
      const part = (key: keyof State) => mapValues(updated, (each) => each[key]);
      return { ...joinGroups({ value: part('value'), first: part('first'), second: part('second') }), norm };
    },
    { ...joinGroups({ ...state, gradient: state.value }), rate: scalarArray(0), step: scalarArray(0) },
  );
}

function addInto(totals: Arrays, more: Arrays): Arrays {
  for (const [name, { data }] of Object.entries(totals)) {
    const other = more[name].data;
    for (let i = 0; i < data.length; i++) data[i] += other[i];
  }
  return totals;
}
