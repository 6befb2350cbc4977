// Writes `N.json`, the job of the Nth case, with its model and batches. Arguments: a folder, TabFact's, and the cases.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { only } from '@adduce/command/training';
import { loadDataset } from '@adduce/datasets';
import { loadEncoder } from '@adduce/encoders';
import { createLka, type LkaModel, lkaOptionsSchema, lkaTask, loadLka, saveLka } from '@adduce/lka/training';
import { type Arrays, drawNoise, writeSafetensors } from '@adduce/nn';
import { InputError } from '@adduce/verdict';
import { RECIPES } from '../apps/lka-trainer/src/recipes.js';
import { type Case, ENCODERS, TABLE_TOKENS } from './cases.js';
import type { Job } from './job.js';

/** The fewest batches' worth of examples that are sorted by length, so that padding is as slight as in a real run. */
const LEAST_POOL = 24;
const SETTINGS = { learningRate: 2e-5, weightDecay: 0.01, clip: 1 };
const SCHEDULE_STEPS = 10_000;

async function startingModel({ model, length }: Case): Promise<LkaModel> {
  if (!length) return loadLka(model);
  const encoder = await loadEncoder(ENCODERS[model as keyof typeof ENCODERS]);
  const frozenLayers = Math.floor(encoder.config.layers / 3);
  return createLka(encoder, { ...only(RECIPES.compact.values, lkaOptionsSchema), frozenLayers, quantisedBase: false });
}

/** Batches of like length, from evenly spaced places in the order of length. */
async function makeBatches(model: LkaModel, workload: Case, data: string) {
  const { phase, length, batches: count, batchSize } = workload;
  const tableTokens = length ? TABLE_TOKENS[length] : model.config.tableTokens;
  const task = lkaTask({ ...model, config: { ...model.config, tableTokens } });
  const pool = Math.max(count, LEAST_POOL);
  const [split, limit] = [phase === 'training' ? 'train' : 'dev', pool * batchSize];
  const { examples, labels } = await loadDataset('tabfact', { data, split, limit });
  if (examples.length < limit) {
    throw new InputError(`TabFact's ${split} split has ${examples.length} examples, and this case needs ${limit}.`);
  }
  const features = await Promise.all(examples.map((example) => task.featurise(example)));
  features.sort((a, b) => a.ids.length - b.ids.length);
  const batches = Array.from({ length: count }, (_, index) => {
    const start = Math.floor(((index + 0.5) * pool) / count) * batchSize;
    return task.collate(features.slice(start, start + batchSize));
  });
  const sample = {
    tokens: batches.reduce((sum, { ids }) => sum + ids.shape[1], 0) / count,
    labels: batches.flatMap(({ label }) => [...label.data]),
    choices: labels.map((label) => model.config.labels.indexOf(label)),
  };
  return { batches, sample };
}

/** Without dropout the losses make a step's only draws: two soften the keypoint labels, and one picks the triplets. */
function drawsFor({ ids: { shape } }: Arrays, seed: number): Arrays {
  return {
    draw0: drawNoise(seed, 0, 'normal', shape),
    draw1: drawNoise(seed, 1, 'normal', shape),
    draw2: drawNoise(seed, 2, 'uniform', [...shape, shape[1]]),
  };
}

const [folder, data, json] = process.argv.slice(2);
const models = new Map<string, { model: LkaModel; path: string }>();
const made = new Map<string, Awaited<ReturnType<typeof makeBatches>>>();

for (const [index, workload] of (JSON.parse(json) as Case[]).entries()) {
  let saved = models.get(workload.model);
  if (!saved) {
    saved = { model: await startingModel(workload), path: join(folder, `model-${index}`) };
    await saveLka({ ...saved.model, config: { ...saved.model.config, quantisedBase: false } }, saved.path);
    models.set(workload.model, saved);
  }
  const key = JSON.stringify({ ...workload, dropout: undefined });
  const { batches, sample } = made.get(key) ?? (await makeBatches(saved.model, workload, data));
  made.set(key, { batches, sample });

  const sharesDraws = workload.phase === 'training' && !workload.dropout;
  const paths = batches.map((_, number) => join(folder, `${index}-${number}.safetensors`));
  for (const [number, batch] of batches.entries())
    await writeSafetensors(paths[number], { ...batch, ...(sharesDraws && drawsFor(batch, number)) });
  const job: Job = {
    case: workload,
    sample,
    model: saved.path,
    batches: paths,
    settings: SETTINGS,
    scheduleSteps: SCHEDULE_STEPS,
  };
  await writeFile(join(folder, `${index}.json`), JSON.stringify(job));
}
