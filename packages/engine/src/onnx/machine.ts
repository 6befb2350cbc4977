import type { Arrays } from '@adduce/nn/arrays';
import type { Program, StartMachine } from '../program.js';
import { lowerToOnnx } from './lower.js';
import { startOnnx } from './session.js';

/** A session for each function. The state is their outputs, fed back. */
export const start: StartMachine = async (graphs, given) => {
  const state = { ...given };
  const programs = new Map<string, Program>();
  for (const [name, graph] of Object.entries(graphs)) programs.set(name, await startOnnx(lowerToOnnx(graph), given));
  return {
    async run(name, inputs, seed) {
      const returned: Arrays = {};
      const outputs = await (programs.get(name) as Program).run({ ...inputs, ...state }, seed);
      for (const [key, array] of Object.entries(outputs)) (Object.hasOwn(state, key) ? state : returned)[key] = array;
      return returned;
    },
    read: async (names) => Object.fromEntries(names.map((name) => [name, state[name]])),
    async dispose() {
      for (const program of programs.values()) await program.dispose();
    },
  };
};
