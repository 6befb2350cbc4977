import { chooseTarget, type Target } from '@adduce/engine/run';
import { readModel, runInBatches, startProgram } from '@adduce/model-store';
import { createVerifier, InputError, type Verifier } from '@adduce/verdict';
import type { DeckerConfig } from './config.js';
import { batchReadings, lengthOf, read } from './features.js';
import { KIND } from './kind.js';
import { resultOf } from './result.js';
import { isGrounded, retrieve, type Sources } from './retrieve.js';

/** What is left out of the target is chosen by `chooseTarget`: ONNX Runtime, on the CPU. */
export interface VerifierOptions extends Partial<Target> {
  /** A folder or a hub name. The default is the bundled model. */
  model?: string;
  /** How an index is searched. The default is as the model was trained. */
  retrieval?: DeckerConfig['retrieval'];
}

export interface DeckerVerifier extends Verifier<Sources> {
  /** Where the model runs. */
  target: Target;
  /** Frees the model's memory. */
  dispose(): Promise<void>;
}

const BATCH_SIZE = 4;

export async function loadVerifier({ model, retrieval, ...asked }: VerifierOptions = {}): Promise<DeckerVerifier> {
  const target = await chooseTarget(asked, 'inference');
  const stored = await readModel(KIND, model);
  const program = await startProgram(stored, target, {
    prebuilt: new URL('./graph.json', import.meta.url),
    trace: async (...args) => (await import('./graph.js')).traceGraph(...args),
  });
  // A configuration that has a graph has been checked.
  const config = { ...stored.config, ...(retrieval && { retrieval }) } as DeckerConfig;

  async function prepare(claim: string, sources: Sources = {}) {
    const grounded = isGrounded(sources);
    if (grounded && !(config.grounded && config.facts)) {
      throw new InputError(
        `${stored.source} was not trained to follow a text alone, so it needs the commonsense option.`,
      );
    }
    const retrieved = await retrieve(claim, sources, config);
    return { retrieved, reading: await read(retrieved, grounded, { tokenizer: stored.tokenizer, config }) };
  }

  const verifier = createVerifier<Sources>(async (items) => {
    const prepared = await Promise.all(items.map(({ claim, source }) => prepare(claim, source)));
    const outputs = await runInBatches(
      program,
      prepared.map(({ reading }) => reading),
      {
        size: BATCH_SIZE,
        length: lengthOf,
        collate: (readings) => batchReadings(readings, config),
      },
    );
    return items.map(({ id }, index) => ({
      ...(id !== undefined && { id }),
      ...resultOf(prepared[index].retrieved, prepared[index].reading, outputs[index], config),
    }));
  });
  return { ...verifier, target, dispose: program.dispose };
}
