import { type TrainFlags as CommonFlags, only, planRun, printOutcome, sayDownload } from '@adduce/command/training';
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
import { checkLabel, checkRunFolder, evaluate, settingsSchema } from '@adduce/trainer';
import { InputError, VERDICTS } from '@adduce/verdict';
import { loadTrainingData, mix } from './examples.js';
import { trainOnNli } from './nli.js';
import { trainRanker } from './ranker.js';
import { LKA_COOKBOOK, type Values } from './recipes.js';
import { runLkaStage } from './stage.js';

export interface TrainFlags extends CommonFlags {
  nli?: string;
}

export async function trainLka(flags: TrainFlags): Promise<void> {
  const { out, resume } = flags;
  const plan = await planRun(LKA_COOKBOOK, flags);
  const values = plan.valuesFor(flags.dataset[0]);
  checkStart(flags, values);
  await checkRunFolder(out, resume);
  const { sets, dev } = await loadTrainingData(flags, plan);
  const mixed = mix(sets);
  const given = [...mixed.examples, ...dev];
  const target = await chooseTarget(flags, 'training');
  const start = flags.model
    ? await loadLka(flags.model === 'bundled' ? undefined : flags.model, only(plan.changes, lkaOptionsSchema))
    : await newModel(flags, values, given, target);
  if (!start) return;
  for (const example of given) checkLabel(example, start.config.labels);
  const needsRanker = start.config.calculator && !start.extras?.ranker;
  const ranked = needsRanker
    ? await trainRanker(start, sets, values, { out, resume, target })
    : { model: start, ...mixed };
  if (!ranked) return;
  const { model, examples, epochs } = ranked;
  const before =
    flags.model && !needsRanker && dev.length
      ? await evaluate(lkaTask(model), model.params, dev, { target })
      : undefined;

  const trained = await runLkaStage(model, {
    examples,
    dev,
    out,
    resume,
    target,
    settings: { ...only(values, settingsSchema), epochs },
    identity: { start: flags.model ?? values.encoder },
    keep: (params) => saveLka({ ...model, params }, out),
  });
  if (trained) printOutcome(out, trained, before);
}

function checkStart({ model, encoder, nli }: TrainFlags, { nliEpochs }: Values): void {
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
  values: Values,
  examples: LkaExample[],
  target: Target,
): Promise<LkaModel | undefined> {
  const pretrained = await loadEncoder(values.encoder, { onDownload: sayDownload });
  const encoder = flags.nli ? await trainOnNli(pretrained, { ...flags, nli: flags.nli }, values, target) : pretrained;
  const threeWay = examples.some(({ label, set }) => label === 'unknown' || set?.labels.includes('unknown'));
  const labels = VERDICTS.filter((verdict) => threeWay || verdict !== 'unknown');
  return encoder && createLka(encoder, { ...only(values, lkaOptionsSchema), labels, seed: values.seed });
}
