import { setImmediate } from 'node:timers/promises';
import { groupByBytes } from '@adduce/nn/arrays';
import type { Machine, StartMachine } from '../program.js';
import { feedsFor } from '../signature.js';
import { type Lowered, lowerToGraphDef } from './lower.js';
import { loadRuntime, type Runtime } from './runtime.js';
import { openSession, type Session } from './session.js';

/** Values cross to and from the engine this much at a time, since the addon copies each on the way. */
const TRANSFER_BYTES = 64e6;

export const start: StartMachine = async (graphs, given, target) =>
  startLowered(lowerToGraphDef(graphs, given, target), await loadRuntime(target.device));

export async function startLowered({ nodes, variables, functions }: Lowered, runtime: Runtime): Promise<Machine> {
  const session = await openSession(nodes, runtime);
  for (const part of groupByBytes([...variables.values()], ({ first }) => first.data.byteLength, TRANSFER_BYTES)) {
    const feeds = part.map(({ placeholder, first }): Parameters<Session['run']>[0][number] => [placeholder, first]);
    session.run(
      feeds,
      part.map(({ assigned }) => assigned),
    );
  }
  const named = [...variables].filter(([key]) => typeof key === 'string');
  const readers = new Map(
    named.map(([name, { read, first }]) => [name as string, { read, bytes: first.data.byteLength }]),
  );
  return machineOf(session, functions, readers);
}

/** Apart from `startLowered`, so that the variables' first values are not kept alive. */
function machineOf(
  session: Session,
  functions: Lowered['functions'],
  readers: Map<string, { read: string; bytes: number }>,
): Machine {
  const readerOf = (name: string) => readers.get(name) as { read: string; bytes: number };
  return {
    async run(name, inputs, seed = 0) {
      const { signature, placeholders, outputs, done } = functions[name];
      const feeds = Object.entries(feedsFor(signature, inputs, seed));
      // The addon blocks, so without this a loop of runs would never let a signal or a timer through.
      await setImmediate();
      const results = session.run(
        feeds.map(([key, array]) => [placeholders.get(key) as string, array]),
        [...Object.values(outputs), done],
      );
      return Object.fromEntries(Object.keys(outputs).map((key, index) => [key, results[index]]));
    },
    async read(names) {
      const parts = groupByBytes(names.map(readerOf), ({ bytes }) => bytes, TRANSFER_BYTES);
      const arrays = parts.flatMap((part) =>
        session.run(
          [],
          part.map(({ read }) => read),
        ),
      );
      return Object.fromEntries(names.map((name, index) => [name, arrays[index]]));
    },
    dispose: async () => session.close(),
  };
}
