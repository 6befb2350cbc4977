import { chooseTarget, type Target } from '@adduce/engine/run';
import { readModel, runInBatches, startProgram } from '@adduce/model-store';
import type { Table } from '@adduce/tables';
import { createVerifier, type Verifier } from '@adduce/verdict';
import type { LkaConfig } from './config.js';
import { batchReadings, read } from './features.js';
import { KIND } from './kind.js';
import { resultOf } from './result.js';

/** What is left out of the target is chosen by `chooseTarget`: ONNX Runtime, on the CPU. */
export interface VerifierOptions extends Partial<Target> {
  /** A folder or a hub name. The default is the bundled model. */
  model?: string;
}

export interface LkaVerifier extends Verifier<Table> {
  /** Where the model runs. */
  target: Target;
  /** Frees the model's memory. */
  dispose(): Promise<void>;
}

const BATCH_SIZE = 16;

export async function loadVerifier({ model, ...asked }: VerifierOptions = {}): Promise<LkaVerifier> {
  const target = await chooseTarget(asked, 'inference');
  const stored = await readModel(KIND, model);
  const program = await startProgram(stored, target, {
    prebuilt: new URL('./graph.json', import.meta.url),
    trace: async (...args) => (await import('./graph.js')).traceGraph(...args),
  });
  // A configuration that has a graph has been checked.
  const config = stored.config as LkaConfig;
  const { tokenizer } = stored;

  const verifier = createVerifier<Table>(async (items) => {
    const readings = await Promise.all(items.map(({ claim, source }) => read(claim, source, tokenizer, config)));
    const outputs = await runInBatches(program, readings, {
      size: BATCH_SIZE,
      length: ({ ids }) => ids.length,
      collate: batchReadings,
    });
    return items.map((item, index) => resultOf(item, readings[index], outputs[index], config.labels));
  });
  return { ...verifier, target, dispose: program.dispose };
}
