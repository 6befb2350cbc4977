// Runs a job on one of our targets, and prints the measurement. Arguments: the job's file, and the target's name.
import { readFile } from 'node:fs/promises';
import { chooseTarget, compile, type Target } from '@adduce/engine';
import { type Arrays, mapValues, randomFrom, readSafetensors, rowOf, type Tensors } from '@adduce/nn';
import { type StepReport, type Task, train } from '@adduce/trainer';
import { loadMethod } from './cases.js';
import type { Job } from './job.js';
import type { Measurement } from './results.js';
import { TARGETS, type TargetName } from './runners.js';

type Measured = Omit<Measurement, 'runner'>;

type AnyTask = Task<never, unknown, unknown>;

const secondsSince = (start: number) => (performance.now() - start) / 1000;
const peakBytes = () => process.resourceUsage().maxRSS * 1024;

async function readBatch(path: string): Promise<Arrays> {
  const { arrays, metadata } = await readSafetensors(path);
  const axes = JSON.parse(metadata.axes);
  return mapValues(arrays, (array, name) => ({ ...array, axes: axes[name] }));
}

async function measureTraining(job: Job, model: AnyTask, batches: Arrays[], target: Target): Promise<Measured> {
  const startedAt = performance.now();
  const { batchSize, warmup, steps } = job.case;
  const reports: StepReport[] = [];
  const { init, rateOf, forward } = model;
  // The examples only stand in for the job's batches, which are dealt in turn however the trainer shuffles.
  const task: Task<number, number, unknown> = {
    init,
    rateOf,
    featurise: (example) => example,
    collate: () => batches[reports.length % batches.length],
    forward: (params, batch, random) =>
      forward(params, batch, batch.draw0 ? randomFrom((draw) => batch[`draw${draw}`]) : random),
  };

  const marks = { firstStepSeconds: 0, peakBytes: 0 };
  const stop = new AbortController();
  await train(task, {
    examples: Array(batchSize).fill(0),
    settings: { ...job.settings, batchSize, epochs: job.scheduleSteps, warmup: 0 },
    target,
    signal: stop.signal,
    onStep(report) {
      marks.firstStepSeconds ||= secondsSince(startedAt);
      marks.peakBytes = peakBytes();
      if (reports.push(report) === warmup + steps) stop.abort();
    },
  });
  return {
    ...marks,
    seconds: reports.map(({ seconds }) => seconds),
    losses: reports.map(({ losses }) => losses),
    gradientNorms: reports.map(({ gradientNorm }) => gradientNorm),
  };
}

async function measureInference(job: Job, model: AnyTask, batches: Arrays[], target: Target): Promise<Measured> {
  const startedAt = performance.now();
  const { batchSize, warmup, steps } = job.case;
  const params = await model.init(0);
  function infer(batch: Tensors): Tensors {
    const { logits, outputs } = model.forward(params, batch);
    return { ...outputs, logits };
  }
  const program = await compile(infer, batches[0], target);

  let firstStepSeconds = 0;
  const seconds: number[] = [];
  const logits: number[][][] = [];
  for (let step = 0; step < warmup + steps; step++) {
    const index = step % batches.length;
    const stepAt = performance.now();
    const outputs = await program.run(batches[index]);
    seconds.push(secondsSince(stepAt));
    firstStepSeconds ||= secondsSince(startedAt);
    logits[index] = Array.from({ length: batchSize }, (_, row) => [...rowOf(outputs.logits, row)]);
  }
  await program.dispose();
  return { firstStepSeconds, peakBytes: peakBytes(), seconds, logits: logits.flat() };
}

const [path, runner] = process.argv.slice(2);
const job: Job = JSON.parse(await readFile(path, 'utf8'));
const target = await chooseTarget(TARGETS[runner as TargetName], job.case.phase);
const batches = await Promise.all(job.batches.map(readBatch));
const model = await (await loadMethod(job.case)).loadTask(job.model, job.case);
const measure = job.case.phase === 'training' ? measureTraining : measureInference;
console.log(JSON.stringify({ runner, ...(await measure(job, model, batches, target)) }));
