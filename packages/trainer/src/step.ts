import { compileMachine, type Target } from '@adduce/engine';
import {
  type Arrays,
  adamW,
  clipping,
  gradientsOf,
  groupByBytes,
  mapValues,
  type Random,
  scalarArray,
  type Tensors,
  withParams,
} from '@adduce/nn';
import * as tf from '@tensorflow/tfjs';
import { chunks, lengthStepFor, padLength } from './batches.js';
import type { Settings } from './settings.js';
import { groupOf, joinGroups, zerosLike } from './state.js';
import type { Task } from './task.js';

/** The parameters are updated this much at a time, since an engine holds a call's old and new values together. */
const UPDATE_BYTES = 48e6;

export interface Gradients {
  /** Each loss's mean over the step's examples. */
  losses: Record<string, number>;
  loss: number;
  /** Before clipping. */
  gradientNorm: number;
  /** Whether the loss and the gradients are all finite. */
  finite: boolean;
  /** Updates the parameters with these gradients. */
  apply(rate: number): Promise<void>;
}

/** A model in training. Its parameters, moments and gradients stay in the engine. */
export interface Stepper<Features> {
  /** Accumulates a step's gradients, and changes no parameter. `step` counts from 1. */
  differentiate(features: Features[], step: number): Promise<Gradients>;
  values(): Promise<Arrays>;
  state(): Promise<Arrays>;
  dispose(): Promise<void>;
}

export async function compileStep<Features, Params>(
  task: Task<never, Features, Params>,
  params: Params,
  start: { state: Arrays; example: Features },
  settings: Settings,
  target: Target,
): Promise<Stepper<Features>> {
  const [names, initial] = [Object.keys(start.state), groupOf(start.state, 'value')];
  const valueNames = Object.keys(joinGroups({ value: initial }));
  const collate = (features: Features[]) =>
    joinGroups({ batch: padLength(task.collate(features), lengthStepFor(target)) });

  /** `share` weighs each example; `carry` is 0 for a step's first batch, and 1 to add to the batches before. */
  function gradients(inputs: Tensors, random: Random): Tensors {
    const value = groupOf(inputs, 'value');
    let loss: Tensors = {};
    // The backward pass reaches the last parameters first, and engines work through the outputs in order.
    const lastFirst = Object.fromEntries(Object.entries(value).reverse());
    const own = gradientsOf(() => {
      const { losses } = task.forward(withParams(params, value), groupOf(inputs, 'batch'), random);
      loss = mapValues(losses, (each) => tf.mul(tf.sum(each), inputs.share));
      return tf.addN(Object.values(loss));
    }, lastFirst);
    const earlier = groupOf(inputs, 'gradient');
    const accumulate = (each: tf.Tensor, name: string) => tf.add(each, tf.mul(earlier[name], inputs.carry));
    return joinGroups({ loss, gradient: settings.accumulation > 1 ? mapValues(own, accumulate) : own });
  }

  function apply(part: string[], inputs: Tensors): Tensors {
    const [value, first, second, gradient] = ['value', 'first', 'second', 'gradient'].map((key) =>
      groupOf(inputs, key),
    );
    const updates = part.flatMap((name) => {
      const updated = adamW({ value: value[name], first: first[name], second: second[name] }, gradient[name], {
        rate: tf.mul(inputs.rate, task.rateOf?.(name) ?? 1),
        step: inputs.step,
        weightDecay: value[name].rank > 1 ? settings.weightDecay : 0,
        gradientScale: inputs.scale,
      });
      return Object.entries(updated).map(([group, tensor]) => [`${group}/${name}`, tensor]);
    });
    return Object.fromEntries(updates);
  }

  const number = scalarArray(0);
  const parts = groupByBytes(Object.keys(initial), (name) => initial[name].data.byteLength, UPDATE_BYTES);
  const updates = Object.fromEntries(
    parts.map((part, index) => [
      `apply ${index}`,
      { fn: (inputs: Tensors) => apply(part, inputs), inputs: { rate: number, step: number, scale: number } },
    ]),
  );
  const machine = await compileMachine<string>(
    {
      gradients: { fn: gradients, inputs: { ...collate([start.example]), share: number, carry: number } },
      measure: { fn: (inputs) => clipping(Object.values(groupOf(inputs, 'gradient')), settings.clip), inputs: {} },
      ...updates,
    },
    { ...start.state, ...joinGroups({ gradient: zerosLike(initial) }) },
    target,
  );

  async function differentiate(features: Features[], step: number): Promise<Gradients> {
    const losses: Record<string, number> = {};
    for (const [index, part] of chunks(features, settings.batchSize).entries()) {
      const weights = { share: scalarArray(1 / features.length), carry: scalarArray(Math.min(index, 1)) };
      const outputs = await machine.run('gradients', { ...collate(part), ...weights }, [settings.seed, step, index]);
      for (const [name, { data }] of Object.entries(groupOf(outputs, 'loss')))
        losses[name] = (losses[name] ?? 0) + data[0];
    }
    const { norm, scale } = await machine.run('measure', {});
    const loss = Object.values(losses).reduce((sum, each) => sum + each, 0);
    return {
      losses,
      loss,
      gradientNorm: norm.data[0],
      finite: Number.isFinite(loss + norm.data[0]),
      async apply(rate) {
        for (const name in updates)
          await machine.run(name, { rate: scalarArray(rate), step: scalarArray(step), scale });
      },
    };
  }

  return {
    differentiate,
    values: async () => groupOf(await machine.read(valueNames), 'value'),
    state: () => machine.read(names),
    dispose: machine.dispose,
  };
}
