import { createHash } from 'node:crypto';
import { loadEncoder } from '@adduce/encoders';
import {
  createLka,
  type LkaExample,
  type LkaModel,
  lkaOptionsSchema,
  lkaTask,
  loadLka,
  saveLka,
} from '@adduce/lka/training';
import { checkRunFolder, progressBar, settingsSchema, train } from '@adduce/trainer';
import { InputError, VERDICTS } from '@adduce/verdict';
import { type DataFlags, loadTrainingData } from './examples.js';
import { only, type Plan, planRun, type RecipeFlags } from './plan.js';

export interface TrainFlags extends RecipeFlags, DataFlags {
  out: string;
  model?: string;
  resume?: boolean;
}

const INTERRUPTED = 130;

const say = (line: string) => process.stderr.write(`${line}\n`);

export async function trainLka(flags: TrainFlags): Promise<void> {
  const { out, resume } = flags;
  if (flags.model && flags.encoder)
    throw new InputError('Give --model or --encoder, not both: a model has its own encoder.');
  const plan = await planRun(flags);
  const values = plan.valuesFor(flags.dataset[0]);
  await checkRunFolder(out, resume);
  const { examples, dev, epochs } = await loadTrainingData(flags, plan);
  const model = await startingModel(flags, plan, [...examples, ...dev]);
  say(`Training on ${examples.length} examples, with ${dev.length} for dev, on ONNX Runtime (CPU).`);

  const interruption = new AbortController();
  const interrupt = () => interruption.abort();
  process.once('SIGINT', interrupt).once('SIGTERM', interrupt);
  const bar = progressBar(process.stderr);
  const { step, steps, best } = await train(lkaTask(model), {
    examples,
    dev,
    out,
    resume,
    settings: { ...only(values, settingsSchema), epochs },
    identity: {
      ...model.config,
      start: flags.model ?? values.encoder,
      data: fingerprint(examples),
      dev: fingerprint(dev),
    },
    keep: (params) => saveLka({ ...model, params }, out),
    onStep: bar.onStep,
    signal: interruption.signal,
  }).finally(() => {
    bar.stop();
    process.off('SIGINT', interrupt).off('SIGTERM', interrupt);
  });

  if (step < steps) {
    say(`Stopped after step ${step} of ${steps}. The same command with --resume continues the run.`);
    process.exitCode = INTERRUPTED;
    return;
  }
  const score = best
    ? `, from step ${best.step} of ${steps}, with a dev accuracy of ${(100 * best.scores.accuracy).toFixed(1)}`
    : '';
  process.stdout.write(`The model is in ${out}${score}.\n`);
}

async function startingModel({ model, dataset }: TrainFlags, plan: Plan, examples: LkaExample[]): Promise<LkaModel> {
  if (model) return loadLka(model === 'bundled' ? undefined : model, only(plan.changes, lkaOptionsSchema));
  const values = plan.valuesFor(dataset[0]);
  const encoder = await loadEncoder(values.encoder, {
    onDownload: (name, file, bytes) => say(`Downloading ${file} of ${name} (${Math.ceil(bytes / 1e6)} MB).`),
  });
  const threeWay = examples.some(({ label, set }) => label === 'unknown' || set?.labels.includes('unknown'));
  const labels = VERDICTS.filter((verdict) => threeWay || verdict !== 'unknown');
  return createLka(encoder, { ...only(values, lkaOptionsSchema), labels, seed: values.seed });
}

/** Changes when any claim, label or cell does, so that a run is never resumed on other data. */
function fingerprint(examples: LkaExample[]): string {
  const hash = createHash('sha256');
  for (const { claim, label } of examples) hash.update(`${label} ${claim}\n`);
  for (const { header, rows, caption } of new Set(examples.map(({ table }) => table)))
    hash.update(JSON.stringify([caption, header, rows]));
  return hash.digest('hex').slice(0, 16);
}
