import { loadEncoder } from '@adduce/encoders';
import { chooseTarget, type Target } from '@adduce/engine';
import {
  createLka,
  type LkaExample,
  type LkaModel,
  lkaOptionsSchema,
  lkaTask,
  loadLka,
  saveLka,
} from '@adduce/lka/training';
import { checkRunFolder, evaluate, type Scores, settingsSchema } from '@adduce/trainer';
import { InputError, VERDICTS } from '@adduce/verdict';
import { type DataFlags, loadTrainingData } from './examples.js';
import { trainOnNli } from './nli.js';
import { type FullValues, only, planRun, type RecipeFlags } from './plan.js';
import { runStage, say } from './stage.js';

export interface TrainFlags extends RecipeFlags, DataFlags, Partial<Target> {
  out: string;
  model?: string;
  nli?: string;
  resume?: boolean;
}

export async function trainLka(flags: TrainFlags): Promise<void> {
  const { out, resume } = flags;
  const plan = await planRun(flags);
  const values = plan.valuesFor(flags.dataset[0]);
  checkStart(flags, values);
  await checkRunFolder(out, resume);
  const { examples, dev, epochs } = await loadTrainingData(flags, plan);
  const target = await chooseTarget(flags, 'training');
  const model = flags.model
    ? await loadLka(flags.model === 'bundled' ? undefined : flags.model, only(plan.changes, lkaOptionsSchema))
    : await newModel(flags, values, [...examples, ...dev], target);
  if (!model) return;
  const stray = [...examples, ...dev].find(({ label }) => !model.config.labels.includes(label));
  if (stray) {
    const known = model.config.labels.join(' and ');
    throw new InputError(`"${stray.claim}" is labelled ${stray.label}, and this model knows only ${known}.`);
  }
  const before = flags.model && dev.length && (await evaluate(lkaTask(model), model.params, dev, { target }));

  const trained = await runStage(model, {
    examples,
    dev,
    out,
    resume,
    target,
    settings: { ...only(values, settingsSchema), epochs },
    identity: { start: flags.model ?? values.encoder },
    keep: (params) => saveLka({ ...model, params }, out),
  });
  if (!trained) return;
  const { best, steps } = trained;
  const percent = ({ accuracy }: Scores) => (100 * accuracy).toFixed(1);
  const score = best && `, from step ${best.step} of ${steps}, with a dev accuracy of ${percent(best.scores)}`;
  const start = before ? ` The model that it started from has ${percent(before)}.` : '';
  process.stdout.write(`The model is in ${out}${score ?? ''}.${start}\n`);
}

function checkStart({ model, encoder, nli }: TrainFlags, { nliEpochs }: FullValues): void {
  if (model && (encoder || nli))
    throw new InputError(`Give --model or --${nli ? 'nli' : 'encoder'}, not both: a model has its own encoder.`);
  if (!model && nliEpochs && !nli) {
    throw new InputError(
      'This recipe first trains on MultiNLI: give its folder with --nli, or skip that with --set nliEpochs=0.',
    );
  }
  if (nli && !nliEpochs)
    throw new InputError('This recipe has no NLI stage: add one with --set nliEpochs=1, or leave out --nli.');
}

async function newModel(
  flags: TrainFlags,
  values: FullValues,
  examples: LkaExample[],
  target: Target,
): Promise<LkaModel | undefined> {
  const pretrained = await loadEncoder(values.encoder, {
    onDownload: (name, file, bytes) => say(`Downloading ${file} of ${name} (${Math.ceil(bytes / 1e6)} MB).`),
  });
  const encoder = flags.nli ? await trainOnNli(pretrained, { ...flags, nli: flags.nli }, values, target) : pretrained;
  const threeWay = examples.some(({ label, set }) => label === 'unknown' || set?.labels.includes('unknown'));
  const labels = VERDICTS.filter((verdict) => threeWay || verdict !== 'unknown');
  return encoder && createLka(encoder, { ...only(values, lkaOptionsSchema), labels, seed: values.seed });
}
