import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { shuffled } from '@adduce/nn/arrays';
import type { Plan } from './plan.js';

export interface DataFlags {
  dataset: string[];
  data?: string[];
  split: string;
  dev?: string;
  limit?: number;
}

export interface Loader<Example> {
  isBenchmark(name: string): boolean;
  load(name: string, options: { data?: string; split?: string; limit?: number; seed?: number }): Promise<Example[]>;
}

/** The share of a user's file that is held out as dev, when no `--dev` is given. */
const HELD_OUT = 0.1;

/** `data` may be the set's own folder, or one that holds it by name. */
export function dataFolder(data: string | undefined, name: string): string | undefined {
  return data && existsSync(join(data, name)) ? join(data, name) : data;
}

/** Each data set's shuffled training examples, with the recipe's values for it; and one dev set for them all. */
export async function loadSplits<Example, Values extends { seed: number; devLimit?: number }>(
  flags: DataFlags,
  plan: Plan<Values>,
  { isBenchmark, load }: Loader<Example>,
): Promise<{ sets: { examples: Example[]; values: Values }[]; dev: Example[] }> {
  const { dataset: names, data: folders = [], split, limit } = flags;
  const sets = [];
  const dev = flags.dev ? [await load(flags.dev, {})] : [];
  for (const name of names) {
    const values = plan.valuesFor(name);
    const { seed, devLimit } = values;
    const data = folders[names.filter(isBenchmark).indexOf(name)] ?? folders[0];
    const examples = shuffled(await load(name, { data, split, limit, seed }), seed);
    if (!flags.dev && isBenchmark(name))
      dev.push(await load(name, { data, split: 'dev', limit: least(limit, devLimit) }));
    else if (!flags.dev) dev.push(examples.splice(0, least(Math.floor(examples.length * HELD_OUT), devLimit)));
    sets.push({ examples, values });
  }
  return { sets, dev: dev.flat() };
}

function least(...limits: (number | undefined)[]): number | undefined {
  const given = limits.filter((limit) => limit !== undefined);
  return given.length ? Math.min(...given) : undefined;
}

/** The items, `count` times over. `count` may be a fraction. */
export function passes<T>(items: T[], count: number): T[] {
  return Array.from({ length: Math.ceil(items.length * count) }, (_, index) => items[index % items.length]);
}
