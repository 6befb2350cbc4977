import { createHash } from 'node:crypto';
import { runStage, say } from '@adduce/command/training';
import type { Target } from '@adduce/engine';
import { type RankerExample, rankerTask } from '@adduce/lka/ranker';
import { claimReaderOf, extrasOf, type LkaExample, type LkaModel } from '@adduce/lka/training';

import type { Table } from '@adduce/tables';
import { stageFolder } from '@adduce/trainer';
import { mix, type TrainingSet } from './examples.js';
import { lessons, writtenExamples } from './lessons.js';
import type { Values } from './recipes.js';
import { splitWritten } from './written.js';

const FOLDS = 3;
const SETTINGS = { epochs: 4, batchSize: 128, learningRate: 0.05, clip: 100 };

/** By content, so that a table is in one fold however often it was loaded. */
const foldOf = ({ header, rows }: Table) =>
  createHash('sha1')
    .update(JSON.stringify([header, rows[0]]))
    .digest()[0] % FOLDS;

/**
 * Trains the calculator's ranker, and gives the encoder's examples. The encoder must learn how far to trust a ranker on new
 * tables, so each example comes with one that has not seen its table. Gives undefined if it is interrupted.
 */
export async function trainRanker(
  model: LkaModel,
  sets: TrainingSet[],
  values: Values,
  { out, ...run }: { out: string; resume?: boolean; target: Target },
): Promise<{ model: LkaModel; examples: LkaExample[]; epochs: number } | undefined> {
  const { seed } = values;
  const writtenEpochs = Math.max(...sets.map((set) => set.values.writtenEpochs));
  const { trained: written } = await splitWritten(values);
  say('The calculator first reads the claims, for its ranker to learn from.');
  const folds = Array.from({ length: FOLDS }, (): RankerExample[] => []);
  for await (const [table, examples] of lessons(claimReaderOf(model), sets, written, seed))
    folds[foldOf(table)].push(...examples);

  const rankers: Float32Array[] = [];
  // The last holds nothing out, and is the one that the model keeps.
  for (let heldOut = 0; heldOut <= FOLDS; heldOut++) {
    const kept = folds.filter((_, fold) => fold !== heldOut).flat();
    const trained = await runStage(rankerTask(), {
      ...run,
      // A few examples may all be of one table.
      examples: kept.length ? kept : folds.flat(),
      out: stageFolder(out, `ranker-${heldOut}`),
      settings: { ...SETTINGS, seed },
    });
    if (!trained) return undefined;
    rankers.push(trained.params.weights.dataSync() as Float32Array);
  }

  const own = writtenExamples(written).filter(({ label }) => model.config.labels.includes(label));
  const extra =
    own.length && writtenEpochs
      ? [{ examples: own, values: { ...values, epochs: writtenEpochs, unrelatedShare: 0 } }]
      : [];
  const { examples, epochs } = mix([...sets, ...extra]);
  return {
    model: { ...model, extras: extrasOf(rankers[FOLDS]) },
    examples: examples.map((example) => ({ ...example, ranker: rankers[foldOf(example.table)] })),
    epochs,
  };
}
