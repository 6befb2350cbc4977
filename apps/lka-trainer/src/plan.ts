import { readFile } from 'node:fs/promises';
import { lkaOptionsSchema } from '@adduce/lka/training';
import { settingsSchema } from '@adduce/trainer';
import { InputError } from '@adduce/verdict';
import { z } from 'zod';
import { ABLATIONS } from './ablations.js';
import { RECIPES, type Recipe, type Values } from './recipes.js';

export interface RecipeFlags {
  recipe: string;
  encoder?: string;
  ablation?: string;
  set?: string[];
  epochs?: number;
  seed?: number;
}

export interface Plan {
  /** The recipe's values for a data set, with the user's changes on top. */
  valuesFor(dataset: string): FullValues;
  /** Only what the user changed. */
  changes: Values;
}

const valuesSchema = z.strictObject({
  ...lkaOptionsSchema.shape,
  ...settingsSchema.shape,
  encoder: z.string(),
  nliEpochs: z.number().nonnegative().default(0),
  unrelatedShare: z.number().min(0).max(1).default(0),
  devLimit: z.int().positive().optional(),
});

export type FullValues = z.output<typeof valuesSchema>;

export function only<T extends object, Key extends string>(values: T, schema: { shape: Record<Key, unknown> }) {
  return Object.fromEntries(Object.entries(values).filter(([key]) => key in schema.shape)) as Pick<T, Key & keyof T>;
}

export async function planRun({ recipe: name, ablation, set = [], encoder, epochs, seed }: RecipeFlags): Promise<Plan> {
  const { recipe, edits } = Object.hasOwn(RECIPES, name)
    ? { recipe: RECIPES[name], edits: {} }
    : await readRecipe(name);
  const flags = Object.entries({ encoder, epochs, seed }).filter(([, value]) => value !== undefined);
  const changes = {
    ...edits,
    ...(ablation && choose(ABLATIONS, ablation, 'ablation')),
    ...Object.fromEntries([...set.map(parseAssignment), ...flags]),
  };

  function valuesFor(dataset: string) {
    const { data, error } = valuesSchema.safeParse({ ...recipe.values, ...recipe.datasets[dataset], ...changes });
    if (data) return data;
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
async function readRecipe(path: string): Promise<{ recipe: Recipe; edits: Values }> {
  const json = await readFile(path, 'utf8')
    .then(JSON.parse)
    .catch(() => undefined);
  if (json?.constructor !== Object)
    throw new InputError(`The recipe "${path}" is not compact, paper or a file with a JSON object.`);
  const { extends: base = 'compact', ...edits } = json;
  return { recipe: choose(RECIPES, base, 'recipe'), edits };
}

function parseAssignment(text: string): [string, unknown] {
  const [, key, value] = /^([^=]+)=(.+)$/.exec(text) ?? [];
  if (!key) throw new InputError(`--set takes key=value, not "${text}".`);
  if (value === 'true' || value === 'false') return [key, value === 'true'];
  return [key, Number.isNaN(Number(value)) ? value : Number(value)];
}
