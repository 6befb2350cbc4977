import { type Arrays, mapValues } from '@adduce/nn/arrays';
import type { Graph } from './graph.js';
import type { Machine, Program } from './program.js';
import { DEFAULT_TARGET, type Target } from './target.js';
import { type InputSpecs, type Traceable, trace } from './trace.js';

/** Starts traced graphs on an engine. `given` has their constant inputs and the first values of their state. */
export async function startMachine(graphs: Record<string, Graph>, given: Arrays, target: Target): Promise<Machine> {
  const engine = await (target.engine === 'onnx' ? import('./onnx/machine.js') : import('./tensorflow/machine.js'));
  return engine.start(graphs, given, target);
}

/** Turns a TF.js function into a program. Tensors that it closes over become constants. */
export async function compile(fn: Traceable, inputs: InputSpecs, target = DEFAULT_TARGET): Promise<Program> {
  const machine = await startMachine({ main: await trace(fn, inputs) }, {}, target);
  return { run: (...args) => machine.run('main', ...args), dispose: machine.dispose };
}

/** Compiles functions that each get the whole `state` among their inputs, and may return new values for its parts. */
export async function compileMachine<Name extends string>(
  functions: Record<Name, { fn: Traceable; inputs: InputSpecs }>,
  state: Arrays,
  target = DEFAULT_TARGET,
): Promise<Machine<Name>> {
  const specs: InputSpecs = mapValues(state, ({ dtype, shape }) => ({ dtype, shape, role: 'state' }));
  const graphs: Record<string, Graph> = {};
  for (const name in functions) graphs[name] = await trace(functions[name].fn, { ...specs, ...functions[name].inputs });
  return startMachine(graphs, state, target);
}
