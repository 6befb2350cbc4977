import { isDeepStrictEqual } from 'node:util';
import { type DataFlags, dataFolder, loadSplits, type Plan, passes } from '@adduce/command/training';
import { type DatasetOptions, isBenchmark, loadDataset } from '@adduce/datasets';
import type { LkaExample } from '@adduce/lka/training';
import { shuffled } from '@adduce/nn/arrays';
import type { Values } from './recipes.js';

export async function loadExamples(name: string, { data, ...options }: DatasetOptions): Promise<LkaExample[]> {
  const { labels, examples } = await loadDataset(name, { data: dataFolder(data, name), ...options });
  const set = { name, labels };
  return examples.map(({ claim, table, label }) => ({ claim, table, label, set }));
}

export interface TrainingSet {
  examples: LkaExample[];
  values: Values;
}

export function loadTrainingData(
  flags: DataFlags,
  plan: Plan<Values>,
): Promise<{ sets: TrainingSet[]; dev: LkaExample[] }> {
  return loadSplits(flags, plan, { isBenchmark, load: loadExamples });
}

/** Several sets may take different numbers of epochs, so their passes are mixed into one epoch. */
export function mix(loaded: TrainingSet[]): { examples: LkaExample[]; epochs: number } {
  const sets = loaded.map(({ examples, values: { unrelatedShare, seed, epochs } }) => ({
    examples: shuffled([...examples, ...unrelated(examples, unrelatedShare)], seed),
    epochs,
  }));
  if (sets.length === 1) return sets[0];
  return { examples: sets.flatMap(({ examples, epochs }) => passes(examples, epochs)), epochs: 1 };
}

/** Pairs claims with the next example's table. The examples are shuffled, so that table is about something else. */
function unrelated(examples: LkaExample[], share: number): LkaExample[] {
  return examples.slice(0, Math.round(examples.length * share)).flatMap((example, index): LkaExample[] => {
    const { table } = examples[(index + 1) % examples.length];
    return isDeepStrictEqual(table, example.table) ? [] : [{ ...example, table, label: 'unknown' }];
  });
}
