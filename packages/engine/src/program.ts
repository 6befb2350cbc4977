import type { Arrays, Seed } from '@adduce/nn/arrays';
import type { Graph } from './graph.js';
import type { Target } from './target.js';

export interface Program {
  /** The same inputs and seed give the same outputs. */
  run(inputs: Arrays, seed?: Seed): Promise<Arrays>;
  dispose(): Promise<void>;
}

/** Several functions that share a state, which stays in the engine between runs. */
export interface Machine<Name extends string = string> {
  /** An output that is named as a part of the state replaces that part, and is not returned. */
  run(name: Name, inputs: Arrays, seed?: Seed): Promise<Arrays>;
  /** The named parts of the state, as they are now. Later runs leave these arrays alone. */
  read(names: string[]): Promise<Arrays>;
  dispose(): Promise<void>;
}

/** What an engine provides. `given` has the constant inputs, and the state's first values; it is never written to. */
export type StartMachine = (graphs: Record<string, Graph>, given: Arrays, target: Target) => Promise<Machine>;
