import { createHash } from 'node:crypto';
import { only, planRun, printOutcome, runStage, say, sayDownload, type TrainFlags } from '@adduce/command/training';
import { openKnowledge } from '@adduce/decker';
import {
  checkExample,
  createDecker,
  type DeckerExample,
  deckerOptionsSchema,
  deckerTask,
  loadDecker,
  saveDecker,
} from '@adduce/decker/training';
import { loadEncoder } from '@adduce/encoders';
import { chooseTarget } from '@adduce/engine';
import { checkRunFolder, evaluate, settingsSchema } from '@adduce/trainer';
import { InputError } from '@adduce/verdict';
import { loadTrainingData } from './examples.js';
import { DECKER_COOKBOOK } from './recipes.js';

export async function trainDecker(flags: TrainFlags & { knowledge?: string }): Promise<void> {
  const { out, resume } = flags;
  const plan = await planRun(DECKER_COOKBOOK, flags);
  const values = plan.valuesFor(flags.dataset[0]);
  if (flags.model && flags.encoder)
    throw new InputError('Give --model or --encoder, not both: a model has its own encoder.');
  await checkRunFolder(out, resume);
  const target = await chooseTarget(flags, 'training');
  const model = flags.model
    ? await loadDecker(flags.model === 'bundled' ? undefined : flags.model, only(plan.changes, deckerOptionsSchema))
    : createDecker(await loadEncoder(values.encoder, { onDownload: sayDownload }), {
        ...only(values, deckerOptionsSchema),
        seed: values.seed,
      });
  const { config } = model;
  const knowledge = flags.knowledge ? await openKnowledge(flags.knowledge) : {};
  // A trained model has had the generated pairs, and they would swamp a user's few examples.
  const generates = config.grounded && (!flags.model || 'writtenEpochs' in plan.changes);
  const { examples, dev } = await loadTrainingData(flags, plan, knowledge, generates);
  if (config.facts && !knowledge.index && examples.some(({ sources }) => !sources.passages)) {
    if (config.factUnit === 'passage')
      throw new InputError('This recipe reads passages of a corpus: give its index with --knowledge.');
    say('With no corpus in --knowledge, claims that have no context get only WordNet, and no edited pairs are made.');
  }
  for (const example of [...examples, ...dev]) checkExample(example, config);

  const task = deckerTask(model);
  const before = flags.model && dev.length ? await evaluate(task, model.params, dev, { target }) : undefined;
  const trained = await runStage(task, {
    examples,
    dev,
    out,
    resume,
    target,
    settings: { ...only(values, settingsSchema), epochs: 1 },
    identity: {
      ...config,
      start: flags.model ?? values.encoder,
      knowledge: [knowledge.index?.size, knowledge.graph?.neighbours.length],
      data: fingerprint(examples),
      dev: fingerprint(dev),
    },
    keep: (params) => saveDecker({ ...model, params }, out),
  });
  if (trained) printOutcome(out, trained, before);
}

/** Changes when any claim, label or text does, so that a run is never resumed on other data. */
function fingerprint(examples: DeckerExample[]): string {
  const hash = createHash('sha256');
  for (const { claim, label, sources } of examples)
    hash.update(JSON.stringify([claim, label, sources.commonsense, sources.passages]));
  return hash.digest('hex').slice(0, 16);
}
