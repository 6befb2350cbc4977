import { chooseTarget, type Target } from '@adduce/engine/run';
import { rowOf } from '@adduce/nn/arrays';
import type { Table } from '@adduce/tables';
import { checkClaim, type Item, type Result, type Verifier } from '@adduce/verdict';
import type { LkaConfig } from './config.js';
import { batchReadings, read } from './features.js';
import { startProgram } from './program.js';
import { resultOf } from './result.js';
import { readModel } from './storage.js';
import { wordLookUp } from './stored-weights.js';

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
/** How many claims are read ahead, so that those of like length can share a batch. */
const WINDOW = 128;

export async function loadVerifier({ model, ...asked }: VerifierOptions = {}): Promise<LkaVerifier> {
  const target = await chooseTarget(asked, 'inference');
  const stored = await readModel(model);
  const program = await startProgram(stored, target);
  // A configuration that has a graph has been checked.
  const config = stored.config as LkaConfig;
  const { tokenizer } = stored;
  const embed = wordLookUp(stored.weights, config);

  async function verifyWindow(items: Item<Table>[]): Promise<Result[]> {
    const readings = await Promise.all(items.map(({ claim, source }) => read(claim, source, tokenizer, config)));
    const order = [...items.keys()].sort((a, b) => readings[a].ids.length - readings[b].ids.length);
    const results: Result[] = [];
    for (let start = 0; start < order.length; start += BATCH_SIZE) {
      const batch = order.slice(start, start + BATCH_SIZE);
      const inputs = batchReadings(batch.map((index) => readings[index]));
      const { logits, keypoints } = await program.run({ ...inputs, embedded: embed(inputs.ids) });
      for (const [row, index] of batch.entries()) {
        const outputs = { logits: rowOf(logits, row), keypoints: keypoints && rowOf(keypoints, row) };
        results[index] = resultOf(items[index], readings[index], outputs, config.labels);
      }
    }
    return results;
  }

  return {
    target,
    async verify(claim, source) {
      checkClaim(claim);
      return (await verifyWindow([{ claim, source }]))[0];
    },
    async *verifyAll(items) {
      const window: Item<Table>[] = [];
      try {
        for await (const item of items) {
          checkClaim(item.claim);
          if (window.push(item) === WINDOW) yield* await verifyWindow(window.splice(0));
        }
      } finally {
        // The claims before a bad one still get their results.
        yield* await verifyWindow(window);
      }
    },
    dispose: program.dispose,
  };
}
