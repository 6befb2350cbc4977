// Writes `N.json`, the job of the Nth case, with its model and batches. Arguments: a folder, and the cases.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type Arrays, mapValues, writeSafetensors } from '@adduce/nn';
import { InputError } from '@adduce/verdict';
import { type Case, loadMethod } from './cases.js';
import type { Job } from './job.js';

/** The fewest batches' worth of examples that are sorted by length, so that padding is as slight as in a real run. */
const LEAST_POOL = 24;
const SETTINGS = { learningRate: 2e-5, weightDecay: 0.01, clip: 1 };
const SCHEDULE_STEPS = 10_000;

/** Batches of like length, from evenly spaced places in the order of length. */
async function makeBatches(model: string, workload: Case) {
  const { batches: count, batchSize } = workload;
  const method = await loadMethod(workload);
  const task = await method.loadTask(model, workload);
  const pool = Math.max(count, LEAST_POOL);
  const { examples, choices } = await method.loadExamples(workload, pool * batchSize);
  if (examples.length < pool * batchSize)
    throw new InputError(`There are ${examples.length} examples, and this case needs ${pool * batchSize}.`);
  const features = await Promise.all(examples.map((example) => task.featurise(example as never)));
  features.sort((a, b) => (task.length?.(a) ?? 0) - (task.length?.(b) ?? 0));
  const batches = Array.from({ length: count }, (_, index) => {
    const start = Math.floor(((index + 0.5) * pool) / count) * batchSize;
    return task.collate(features.slice(start, start + batchSize));
  });
  const masks = batches.flatMap((batch) =>
    Object.keys(batch).flatMap((name) => (/(?:^|\.)mask$/.test(name) ? batch[name] : [])),
  );
  const tokens = masks.reduce((sum, { data }) => sum + data.length, 0) / count / batchSize;
  return { batches, sample: { tokens, labels: batches.flatMap(({ label }) => [...label.data]), choices } };
}

function writeBatch(path: string, batch: Arrays): Promise<void> {
  return writeSafetensors(path, batch, { axes: JSON.stringify(mapValues(batch, ({ axes }) => axes)) });
}

const [folder, json] = process.argv.slice(2);
const models = new Map<string, string>();
const made = new Map<string, Awaited<ReturnType<typeof makeBatches>>>();

for (const [index, workload] of (JSON.parse(json) as Case[]).entries()) {
  const { writeModel, drawsFor } = await loadMethod(workload);
  const name = `${workload.method} ${workload.model}`;
  const model = models.get(name) ?? join(folder, `model-${index}`);
  if (!models.has(name)) await writeModel(workload, model);
  models.set(name, model);
  const key = JSON.stringify({ ...workload, dropout: undefined });
  const { batches, sample } = made.get(key) ?? (await makeBatches(model, workload));
  made.set(key, { batches, sample });

  const sharesDraws = workload.phase === 'training' && !workload.dropout;
  const paths = batches.map((_, number) => join(folder, `${index}-${number}.safetensors`));
  for (const [number, batch] of batches.entries())
    await writeBatch(paths[number], { ...batch, ...(sharesDraws && drawsFor?.(batch, number)) });
  const job: Job = { case: workload, sample, model, batches: paths, settings: SETTINGS, scheduleSteps: SCHEDULE_STEPS };
  await writeFile(join(folder, `${index}.json`), JSON.stringify(job));
}
