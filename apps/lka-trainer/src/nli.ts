import { only, say } from '@adduce/command/training';
import { loadNli } from '@adduce/datasets';
import type { Encoder } from '@adduce/encoders';
import type { Target } from '@adduce/engine';
import { createLka, type LkaExample, lkaOptionsSchema } from '@adduce/lka/training';
import { createTable } from '@adduce/tables';
import { settingsSchema, stageFolder } from '@adduce/trainer';
import { ABLATIONS } from './ablations.js';
import type { Values } from './recipes.js';
import { runLkaStage } from './stage.js';

export interface NliFlags {
  nli: string;
  out: string;
  limit?: number;
  resume?: boolean;
}

/** The paper's first stage: the encoder alone learns NLI. Gives undefined if it is interrupted. */
export async function trainOnNli(
  encoder: Encoder,
  flags: NliFlags,
  values: Values,
  target: Target,
): Promise<Encoder | undefined> {
  const { seed, nliEpochs: epochs } = values;
  const pairs = await loadNli(flags.nli, { limit: flags.limit, seed });
  // A premise is read as a table of one cell, so that this stage needs no model of its own.
  const examples = pairs.map(
    ({ premise, claim, label }): LkaExample => ({
      claim,
      label,
      table: createTable({ header: [''], rows: [[premise]] }),
    }),
  );
  const model = createLka(encoder, { ...only(values, lkaOptionsSchema), ...ABLATIONS['encoder-alone'], seed });
  say('The encoder first learns NLI.');
  const trained = await runLkaStage(model, {
    examples,
    target,
    out: stageFolder(flags.out, 'nli'),
    resume: flags.resume,
    settings: { ...only(values, settingsSchema), epochs },
    identity: { start: values.encoder },
  });
  if (!trained) return undefined;
  const { encoder: params, classifier } = trained.params;
  return { ...encoder, params, nli: { classifier, labels: model.config.labels } };
}
