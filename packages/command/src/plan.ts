import { readFile } from 'node:fs/promises';
import { settingsSchema } from '@adduce/trainer';
import { InputError } from '@adduce/verdict';
import { z } from 'zod';

/** The values that every recipe has, beside its model's. */
export const runValues = {
  ...settingsSchema.shape,
  encoder: z.string(),
  /** The most examples of each dev set that are scored during training. */
  devLimit: z.int().positive().optional(),
};

export interface Recipe<Values> {
  values: Partial<Values>;
  /** What differs for a benchmark. */
  datasets: Record<string, Partial<Values>>;
}

/** A trainer's named recipes and ablations, and the schema of their values. */
export interface Cookbook<Values> {
  schema: z.ZodType<Values>;
  recipes: Record<string, Recipe<Values>>;
  ablations: Record<string, Partial<Values>>;
}

export interface RecipeFlags {
  recipe: string;
  encoder?: string;
  ablation?: string;
  set?: string[];
  epochs?: number;
  seed?: number;
}

export interface Plan<Values> {
  /** The recipe's values for a data set, with the user's changes on top. */
  valuesFor(dataset: string): Values;
  /** Only what the user changed. */
  changes: Partial<Values>;
}

export function only<T extends object, Key extends string>(values: T, schema: { shape: Record<Key, unknown> }) {
  return Object.fromEntries(Object.entries(values).filter(([key]) => key in schema.shape)) as Pick<T, Key & keyof T>;
}

export async function planRun<Values>(
  { schema, recipes, ablations }: Cookbook<Values>,
  { recipe: name, ablation, set = [], encoder, epochs, seed }: RecipeFlags,
): Promise<Plan<Values>> {
  const { base, edits } = Object.hasOwn(recipes, name) ? { base: name, edits: {} } : await readRecipe(name);
  const recipe = choose(recipes, base, 'recipe');
  const flags = Object.entries({ encoder, epochs, seed }).filter(([, value]) => value !== undefined);
  const changes = {
    ...edits,
    ...(ablation && choose(ablations, ablation, 'ablation')),
    ...Object.fromEntries([...set.map(parseAssignment), ...flags]),
  };

  function valuesFor(dataset: string) {
    const { data, error } = schema.safeParse({ ...recipe.values, ...recipe.datasets[dataset], ...changes });
    if (!error) return data;
    const [issue] = error.issues;
    if (issue.code === 'unrecognized_keys') throw new InputError(`A recipe has no value named ${issue.keys[0]}.`);
    throw new InputError(`The recipe's ${issue.path.join('.')} is wrong (${issue.message}).`);
  }
  return { valuesFor, changes };
}

function choose<T>(choices: Record<string, T>, name: string, what: string): T {
  if (Object.hasOwn(choices, name)) return choices[name];
  throw new InputError(`There is no ${what} "${name}"; there are ${Object.keys(choices).join(', ')}.`);
}

/** A recipe file is a JSON object of values, on top of the recipe that its `extends` names. */
async function readRecipe(path: string): Promise<{ base: string; edits: object }> {
  const json = await readFile(path, 'utf8')
    .then(JSON.parse)
    .catch(() => undefined);
  if (json?.constructor !== Object)
    throw new InputError(`The recipe "${path}" is not compact, paper or a file with a JSON object.`);
  const { extends: base = 'compact', ...edits } = json;
  return { base, edits };
}

function parseAssignment(text: string): [string, unknown] {
  const [, key, value] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  if (!key) throw new InputError(`--set takes key=value, not "${text}".`);
  if (value === 'true' || value === 'false') return [key, value === 'true'];
  return [key, Number.isNaN(Number(value)) ? value : Number(value)];
}
