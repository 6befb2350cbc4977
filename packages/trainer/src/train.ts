import { DEFAULT_TARGET, type Target } from '@adduce/engine';
import { mapValues, namedParams, toArray, toTensors, withParams } from '@adduce/nn';
import { InputError } from '@adduce/verdict';
import { trainingSteps } from './batches.js';
import type { Best, Checkpoint, RunIdentity } from './checkpoint.js';
import { evaluate } from './evaluate.js';
import { openRunFolder } from './folder.js';
import type { StepReport } from './report.js';
import { countSteps, isEvaluated, learningRateAt, parseSettings, type Settings } from './settings.js';
import { initialState } from './state.js';
import { compileStep } from './step.js';
import type { Task } from './task.js';

export interface TrainOptions<Example, Params> {
  examples: readonly Example[];
  dev?: readonly Example[];
  settings?: Partial<Settings>;
  /** From `chooseTarget`. The default is ONNX Runtime on the CPU. */
  target?: Target;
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
  const { examples, dev = [], target = DEFAULT_TARGET, checkpointSeconds = 120 } = options;
  if (!examples.length) throw new InputError('There are no examples to train on.');
  const settings = parseSettings(options.settings);
  const steps = countSteps(examples.length, settings);
  const params = await task.init(settings.seed);
  const { stepper, folder, progress } = await begin(task, params, options, settings, target);
  const batches = trainingSteps(task, examples, settings, progress.step);
  const trained = async () => withParams(params, toTensors(await stepper.values()));

  let saved = { step: progress.step, due: performance.now() + checkpointSeconds * 1000 };
  async function save(): Promise<void> {
    if (saved.step !== progress.step) await folder?.save({ state: await stepper.state(), progress });
    saved = { step: progress.step, due: performance.now() + checkpointSeconds * 1000 };
  }

  async function keepIfBest(report: StepReport): Promise<void> {
    if (!(await isSound())) throw diverged(report.step);
    const candidate = await trained();
    if (dev.length) report.dev = await evaluate(task, candidate, dev, { batchSize: settings.batchSize, target });
    saved.due = 0;
    if (report.dev && progress.best && report.dev.accuracy <= progress.best.scores.accuracy) return;
    progress.best = report.dev && { step: report.step, scores: report.dev };
    await options.keep?.(candidate);
  }

  let lastBatch: Features[] | undefined;
  /** Whether the weights still give a finite loss on the batch that last changed them. */
  const isSound = async () => !lastBatch || (await stepper.differentiate(lastBatch, progress.step)).finite;

  function diverged(step: number): DivergenceError {
    const kept = folder ? `; the checkpoint holds step ${saved.step}` : '';
    return new DivergenceError(
      `Training stopped at step ${step}, where the loss or its gradient was not finite${kept}.`,
    );
  }

  try {
    while (progress.step < steps && !options.signal?.aborted) {
      const startedAt = performance.now();
      const step = progress.step + 1;
      const features: Features[] = (await batches.next()).value;
      const { finite, apply, ...measures } = await stepper.differentiate(features, step);
      if (!finite) {
        // Where a bad example is the cause, the weights are still worth saving.
        if (await isSound()) await save();
        throw diverged(step);
      }
      // Saved here, and not after the update, since a state is known to be good only once it has given a finite loss.
      if (performance.now() >= saved.due) await save();
      const learningRate = learningRateAt(step, steps, settings);
      await apply(learningRate);
      lastBatch = features;

      const seconds = (performance.now() - startedAt) / 1000;
      const memory = Math.round(process.memoryUsage.rss() / 1e6);
      const report: StepReport = { step, steps, examples: features.length, seconds, learningRate, ...measures, memory };
      if (dev.length ? isEvaluated(step, steps, settings) : step === steps && options.keep) await keepIfBest(report);
      progress.step = step;
      progress.metricsBytes += (await folder?.log(report)) ?? 0;
      options.onStep?.(report);
    }
    if (!(await isSound())) throw diverged(progress.step);
    await save();
    return { params: await trained(), step: progress.step, steps, best: progress.best };
  } finally {
    await stepper.dispose();
  }
}

/** Apart from `train`, so that the first state can be freed once the engine has it. */
async function begin<Example, Features, Params>(
  task: Task<Example, Features, Params>,
  params: Params,
  { examples, out, identity, resume }: TrainOptions<Example, Params>,
  settings: Settings,
  target: Target,
) {
  const trainable = Object.entries(namedParams(params)).filter(([name]) => task.rateOf?.(name) !== 0);
  if (!trainable.length) throw new InputError('Every parameter is frozen, so there is nothing to train.');
  const state = initialState(mapValues(Object.fromEntries(trainable), toArray));
  const fresh: Checkpoint = { state, progress: { step: 0, metricsBytes: 0 } };
  const { start, folder } = out
    ? await openRunFolder(out, fresh, { ...settings, examples: examples.length, ...identity }, resume)
    : { start: fresh, folder: undefined };
  const example = await task.featurise(examples[0]);
  const stepper = await compileStep(task, params, { state: start.state, example }, settings, target);
  return { stepper, folder, progress: start.progress };
}
