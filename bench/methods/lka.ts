import { join } from 'node:path';
import { only } from '@adduce/command/training';
import { loadDataset } from '@adduce/datasets';
import { loadEncoder } from '@adduce/encoders';
import { createLka, type LkaModel, lkaOptionsSchema, lkaTask, loadLka, saveLka } from '@adduce/lka/training';
import { drawNoise } from '@adduce/nn';
import { InputError, VERDICTS } from '@adduce/verdict';
import { RECIPES } from '../../apps/lka-trainer/src/recipes.js';
import { type Case, ENCODERS, TABLE_TOKENS } from '../cases.js';
import type { Method } from './method.js';

async function startingModel({ model, length }: Case): Promise<LkaModel> {
  if (!length) return loadLka(model, { quantisedBase: false });
  const encoder = await loadEncoder(ENCODERS[model as keyof typeof ENCODERS]);
  const frozenLayers = Math.floor(encoder.config.layers / 3);
  return createLka(encoder, {
    ...only(RECIPES.compact.values, lkaOptionsSchema),
    frozenLayers,
    quantisedBase: false,
    calculator: false,
  });
}

export const lka: Method = {
  writeModel: async (workload, folder) => saveLka(await startingModel(workload), folder),

  loadTask: async (folder, { dropout, length }) =>
    lkaTask(await loadLka(folder, { dropout, ...(length && { tableTokens: TABLE_TOKENS[length] }) })),

  async loadExamples({ phase }, limit) {
    const { ADDUCE_DATA } = process.env;
    if (!ADDUCE_DATA) throw new InputError('Set ADDUCE_DATA to a folder that holds TabFact as tabfact/.');
    const split = phase === 'training' ? 'train' : 'dev';
    const { examples, labels } = await loadDataset('tabfact', { data: join(ADDUCE_DATA, 'tabfact'), split, limit });
    return { examples, choices: labels.map((label) => VERDICTS.indexOf(label)) };
  },

  /** Two soften the keypoint labels, and one picks the triplets. */
  drawsFor: ({ ids: { shape, axes = [] } }, seed) => ({
    draw0: { ...drawNoise(seed, 0, 'normal', shape), axes },
    draw1: { ...drawNoise(seed, 1, 'normal', shape), axes },
    draw2: { ...drawNoise(seed, 2, 'uniform', [...shape, shape[1]]), axes: [...axes, axes[1]] },
  }),
};
