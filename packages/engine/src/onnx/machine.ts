import type { Arrays } from '@adduce/nn/arrays';
import type { StartMachine } from '../program.js';
import { bind } from '../signature.js';
import { lowerToOnnx } from './lower.js';
import { fromOnnx, type OnnxTensors, openSession, type Session, toOnnx } from './session.js';
import { createTransfers, requireWebGpu } from './webgpu.js';

/** A session for each function. The state is their outputs, fed back; on a GPU it never leaves the device. */
export const start: StartMachine = async (graphs, given, target) => {
  const { device } = target;
  if (device === 'gpu') await requireWebGpu();
  const transfers = device === 'gpu' ? createTransfers() : undefined;
  const parts = Object.values(graphs).flatMap(({ inputs }) => inputs.filter(({ attrs }) => attrs.role === 'state'));
  const state: OnnxTensors = Object.create(null);
  for (const { attrs, dtype, shape } of parts) {
    const [first] = Object.values(bind([{ ...attrs, dtype, shape }], given).bound).map(toOnnx);
    state[attrs.name] ??= (await transfers?.copy(first, 'gpu-buffer')) ?? first;
  }

  const sessions = new Map<string, Session>();
  const options = { device, borrows: true, resident: Object.keys(state) };
  for (const [name, graph] of Object.entries(graphs)) {
    sessions.set(name, await openSession(lowerToOnnx(graph, target), (input) => given[input], options));
  }

  // Calls take turns, since one frees the buffers that an earlier one may have yet to read.
  let last: Promise<unknown> = Promise.resolve();
  function inTurn<Result>(call: () => Promise<Result>): Promise<Result> {
    const result = last.then(call);
    last = result.catch(() => {});
    return result;
  }

  return {
    run: (name, inputs, seed) =>
      inTurn(async () => {
        const returned: Arrays = {};
        for (const [key, tensor] of Object.entries(await (sessions.get(name) as Session).run(inputs, seed, state))) {
          if (key in state) {
            state[key].dispose();
            state[key] = tensor;
          } else returned[key] = fromOnnx(tensor);
        }
        return returned;
      }),
    read: (names) =>
      inTurn(async () => {
        const arrays: Arrays = {};
        for (const name of names) arrays[name] = fromOnnx((await transfers?.copy(state[name], 'cpu')) ?? state[name]);
        return arrays;
      }),
    dispose: () =>
      inTurn(async () => {
        for (const tensor of Object.values(state)) tensor.dispose();
        for (const session of sessions.values()) await session.dispose();
        await transfers?.dispose();
      }),
  };
};
