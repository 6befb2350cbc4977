import { type Arrays, mapValues, namedParams, toArray, toTensors, withParams } from '@adduce/nn';
import { InputError } from '@adduce/verdict';
import { trainingSteps } from './batches.js';
import type { Best, Checkpoint, RunIdentity } from './checkpoint.js';
import { evaluate } from './evaluate.js';
import { openRunFolder } from './folder.js';
import { countSteps, learningRateAt, parseSettings, type Settings } from './settings.js';
import { initialState } from './state.js';
import { compileStep } from './step.js';
import type { Scores, Task } from './task.js';

export interface TrainOptions<Example, Params> {
  examples: readonly Example[];
  dev?: readonly Example[];
  settings?: Partial<Settings>;
  /** A folder for the checkpoint and the metrics. Without it nothing is written. */
  out?: string;
  /** Continues from the checkpoint in `out`, if there is one. */
  resume?: boolean;
  /** What else must be unchanged for a run to be resumed, such as the model's configuration. */
  identity?: RunIdentity;
  checkpointSeconds?: number;
  /** Called with each model that beats the best so far on `dev`; without `dev`, once at the end. */
  keep?(params: Params): void | Promise<void>;
  onStep?(report: StepReport): void;
  /** Stops after the current step, with a checkpoint. */
  signal?: AbortSignal;
}

/** One line of `metrics.jsonl`. */
export interface StepReport {
  step: number;
  steps: number;
  examples: number;
  seconds: number;
  learningRate: number;
  loss: number;
  losses: Record<string, number>;
  gradientNorm: number;
  /** The process's resident memory, in MB. */
  memory: number;
  dev?: Scores;
}

export interface Trained<Params> {
  /** As they are after the last step. The best on `dev` went to `keep`. */
  params: Params;
  step: number;
  steps: number;
  best?: Best;
}

export class DivergenceError extends Error {
  override name = 'DivergenceError';
}

export async function train<Example, Features, Params>(
  task: Task<Example, Features, Params>,
  options: TrainOptions<Example, Params>,
): Promise<Trained<Params>> {
  const { examples, dev = [], out, checkpointSeconds = 120 } = options;
  if (!examples.length) throw new InputError('There are no examples to train on.');
  const settings = parseSettings(options.settings);
  const steps = countSteps(examples.length, settings);
  const params = await task.init(settings.seed);
  const fresh: Checkpoint = { state: initialState(trainableArrays(task, params)), step: 0, metricsBytes: 0 };
  const identity = { ...settings, examples: examples.length, ...options.identity };
  const folder = out ? await openRunFolder(out, fresh, identity, options.resume) : undefined;

  let current = folder?.start ?? fresh;
  let lastGood = current;
  let savedAt = performance.now();
  const batch = task.collate([await task.featurise(examples[0])]);
  const stepper = await compileStep(task, params, { state: current.state, batch }, settings);
  const batches = trainingSteps(task, examples, settings, current.step);
  try {
    while (current.step < steps && !options.signal?.aborted) {
      const startedAt = performance.now();
      const step = current.step + 1;
      const learningRate = learningRateAt(step, steps, settings);
      const features: Features[] = (await batches.next()).value;
      const { state, losses, gradientNorm } = await stepper.run(current.state, features, step, learningRate);
      const loss = Object.values(losses).reduce((sum, each) => sum + each, 0);
      if (!Number.isFinite(loss + gradientNorm)) {
        await folder?.save(lastGood);
        const kept = folder ? `; the checkpoint holds step ${lastGood.step}` : '';
        throw new DivergenceError(
          `Training stopped at step ${step}, where the loss or its gradient was not finite${kept}.`,
        );
      }
      // A state is known to be good only once it has given a finite loss.
      lastGood = current;

      const seconds = (performance.now() - startedAt) / 1000;
      const memory = Math.round(process.memoryUsage.rss() / 1e6);
      const report: StepReport = {
        step,
        steps,
        examples: features.length,
        seconds,
        learningRate,
        loss,
        losses,
        gradientNorm,
        memory,
      };
      let { best } = current;
      const due =
        Math.floor((step * settings.evaluations) / steps) > Math.floor(((step - 1) * settings.evaluations) / steps);
      if (dev.length ? due : step === steps) {
        const trained = withParams(params, toTensors(state.value));
        if (dev.length) report.dev = await evaluate(task, trained, dev, settings.batchSize);
        if (!report.dev || !best || report.dev.accuracy > best.scores.accuracy) {
          best = report.dev && { step, scores: report.dev };
          await options.keep?.(trained);
        }
      }
      current = { state, step, best, metricsBytes: current.metricsBytes + ((await folder?.log(report)) ?? 0) };
      options.onStep?.(report);
      if (report.dev || performance.now() - savedAt >= checkpointSeconds * 1000) {
        await folder?.save(current);
        savedAt = performance.now();
      }
    }
    await folder?.save(current);
  } finally {
    await stepper.dispose();
  }
  return { params: withParams(params, toTensors(current.state.value)), step: current.step, steps, best: current.best };
}

function trainableArrays(task: Pick<Task<never, unknown, unknown>, 'rateOf'>, params: unknown): Arrays {
  const trainable = Object.entries(namedParams(params)).filter(([name]) => task.rateOf?.(name) !== 0);
  if (!trainable.length) throw new InputError('Every parameter is frozen, so there is nothing to train.');
  return mapValues(Object.fromEntries(trainable), toArray);
}
