import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { type DatasetOptions, isBenchmark, loadDataset } from '@adduce/datasets';
import type { LkaExample } from '@adduce/lka/training';
import { shuffled } from '@adduce/nn/arrays';
import type { Plan } from './plan.js';

export interface DataFlags {
  dataset: string[];
  data?: string[];
  split: string;
  dev?: string;
  limit?: number;
}

/** The share of a user's file that is held out as dev, when no `--dev` is given. */
const HELD_OUT = 0.1;

/** `data` may be the set's own folder, or one that holds it by name. */
export async function loadExamples(name: string, { data, ...options }: DatasetOptions): Promise<LkaExample[]> {
  const folder = data && existsSync(join(data, name)) ? join(data, name) : data;
  const { labels, examples } = await loadDataset(name, { data: folder, ...options });
  const set = { name, labels };
  return examples.map(({ claim, table, label }) => ({ claim, table, label, set }));
}

/** Several sets may take different numbers of epochs, so their passes are mixed into one epoch. */
export async function loadTrainingData(
  flags: DataFlags,
  plan: Plan,
): Promise<{ examples: LkaExample[]; dev: LkaExample[]; epochs: number }> {
  const { dataset: names, data: folders = [], split, limit } = flags;
  const sets = [];
  for (const name of names) {
    const { seed, epochs, unrelatedShare, devLimit } = plan.valuesFor(name);
    const data = folders[names.filter(isBenchmark).indexOf(name)] ?? folders[0];
    let examples = shuffled(await loadExamples(name, { data, split, limit, seed }), seed);
    let dev: LkaExample[] = [];
    if (!flags.dev && isBenchmark(name))
      dev = await loadExamples(name, { data, split: 'dev', limit: least(limit, devLimit) });
    else if (!flags.dev) dev = examples.splice(0, least(Math.floor(examples.length * HELD_OUT), devLimit));
    examples = shuffled([...examples, ...unrelated(examples, unrelatedShare)], seed);
    sets.push({ examples, dev, epochs });
  }
  const dev = flags.dev ? await loadExamples(flags.dev, {}) : sets.flatMap((set) => set.dev);
  if (sets.length === 1) return { ...sets[0], dev };
  return { examples: sets.flatMap(({ examples, epochs }) => passes(examples, epochs)), dev, epochs: 1 };
}

function least(...limits: (number | undefined)[]): number | undefined {
  const given = limits.filter((limit) => limit !== undefined);
  return given.length ? Math.min(...given) : undefined;
}

function passes<T>(items: T[], count: number): T[] {
  return Array.from({ length: Math.ceil(items.length * count) }, (_, index) => items[index % items.length]);
}

/** Pairs claims with the next example's table. The examples are shuffled, so that table is about something else. */
function unrelated(examples: LkaExample[], share: number): LkaExample[] {
  return examples.slice(0, Math.round(examples.length * share)).flatMap((example, index): LkaExample[] => {
    const { table } = examples[(index + 1) % examples.length];
    return isDeepStrictEqual(table, example.table) ? [] : [{ ...example, table, label: 'unknown' }];
  });
}
