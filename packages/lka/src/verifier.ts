import { chooseTarget, type Target } from '@adduce/engine/run';
import { readModel, runInBatches, startProgram, wordRows } from '@adduce/model-store';
import type { Table } from '@adduce/tables';
import { createVerifier, InputError, type Item, type Verifier } from '@adduce/verdict';
import { calculate, claimReader, rankerOf } from './calculation.js';
import type { LkaConfig } from './config.js';
import { batchReadings, read } from './features.js';
import { KIND } from './kind.js';
import { resultOf } from './result.js';

/** What is left out of the target is chosen by `chooseTarget`: ONNX Runtime, on the CPU. */
export interface VerifierOptions extends Partial<Target> {
  /** A folder or a hub name. The default is the bundled model. */
  model?: string;
  /** How far "about" stretches, as a share of the number. */
  tolerance?: number;
}

export interface LkaVerifier extends Verifier<Table> {
  /** Where the model runs. */
  target: Target;
  /** Frees the model's memory. */
  dispose(): Promise<void>;
}

const BATCH_SIZE = 16;

export async function loadVerifier({ model, tolerance, ...asked }: VerifierOptions = {}): Promise<LkaVerifier> {
  if (tolerance !== undefined && !(tolerance >= 0 && tolerance <= 1))
    throw new InputError(`The tolerance is a share from 0 to 1, such as 0.05, and not ${tolerance}.`);
  const target = await chooseTarget(asked, 'inference');
  const stored = await readModel(KIND, model);
  const program = await startProgram(stored, target, {
    prebuilt: new URL('./graph.json', import.meta.url),
    trace: async (...args) => (await import('./graph.js')).traceGraph(...args),
  });
  // A configuration that has a graph has been checked.
  const config = stored.config as LkaConfig;
  const { tokenizer } = stored;
  const readClaim = claimReader(tokenizer, wordRows(stored.weights, config.encoder));
  const ranker = config.calculator && config.style !== 'none' ? rankerOf(stored.extras) : undefined;
  const prepare = async ({ claim, source }: Item<Table>) =>
    read(claim, source, tokenizer, config, ranker && calculate(await readClaim(claim, source, tolerance), ranker));

  const verifier = createVerifier<Table>(async (items) => {
    const readings = await Promise.all(items.map(prepare));
    const outputs = await runInBatches(program, readings, {
      size: BATCH_SIZE,
      length: ({ ids }) => ids.length,
      collate: (batch) => batchReadings(batch, config),
    });
    return items.map((item, index) => resultOf(item, readings[index], outputs[index], config.labels));
  });
  return { ...verifier, target, dispose: program.dispose };
}
