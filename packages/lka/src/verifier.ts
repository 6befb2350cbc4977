import { startOnnx } from '@adduce/engine/run';
import { dequantise, rowOf, takeArray } from '@adduce/nn/arrays';
import type { Table } from '@adduce/tables';
import { checkClaim, type Item, type Result, type Verifier } from '@adduce/verdict';
import type { LkaConfig } from './config.js';
import { batchReadings, read } from './features.js';
import { graphFor } from './prebuilt.js';
import { resultOf } from './result.js';
import { readModel } from './storage.js';

export interface VerifierOptions {
  /** A folder or a hub name. The default is the bundled model. */
  model?: string;
}

export interface LkaVerifier extends Verifier<Table> {
  /** Frees the model's memory. */
  dispose(): Promise<void>;
}

const BATCH_SIZE = 16;
/** How many claims are read ahead, so that those of like length can share a batch. */
const WINDOW = 128;

export async function loadVerifier({ model }: VerifierOptions = {}): Promise<LkaVerifier> {
  const { source, config: json, weights, tokenizer } = await readModel(model);
  const graph = await graphFor(json, source);
  // A configuration that has a graph has been checked.
  const config = json as LkaConfig;
  const arrays = dequantise(weights);
  for (const { name, role, shape } of graph.signature.inputs)
    if (role === 'constant') takeArray(arrays, name, shape as number[]);
  const program = await startOnnx(graph, (name) => arrays[name]);

  async function verifyWindow(items: Item<Table>[]): Promise<Result[]> {
    const readings = await Promise.all(items.map(({ claim, source }) => read(claim, source, tokenizer, config)));
    const order = [...items.keys()].sort((a, b) => readings[a].ids.length - readings[b].ids.length);
    const results: Result[] = [];
    for (let start = 0; start < order.length; start += BATCH_SIZE) {
      const batch = order.slice(start, start + BATCH_SIZE);
      const { logits, keypoints } = await program.run(batchReadings(batch.map((index) => readings[index])));
      for (const [row, index] of batch.entries()) {
        const outputs = { logits: rowOf(logits, row), keypoints: keypoints && rowOf(keypoints, row) };
        results[index] = resultOf(items[index], readings[index], outputs, config.labels);
      }
    }
    return results;
  }

  return {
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
