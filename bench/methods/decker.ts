import { only } from '@adduce/command/training';
import { createDecker, deckerOptionsSchema, deckerTask, loadDecker, saveDecker } from '@adduce/decker/training';
import { loadEncoder } from '@adduce/encoders';
import { createGenerator, shuffled } from '@adduce/nn';
import { RECIPES } from '../../apps/decker-trainer/src/recipes.js';
import { readWritten, writtenPairs } from '../../apps/decker-trainer/src/written.js';
import { ENCODERS } from '../cases.js';
import type { Method } from './method.js';

export const decker: Method = {
  async writeModel({ model, length }, folder) {
    const options = { ...only(RECIPES.compact.values, deckerOptionsSchema), quantisedBase: false };
    const start = length
      ? createDecker(await loadEncoder(ENCODERS.compact), options)
      : await loadDecker(model, { quantisedBase: false });
    await saveDecker(start, folder);
  },

  loadTask: async (folder, { dropout }) => deckerTask(await loadDecker(folder, { dropout })),

  /** A `long` example has the rest of its document as further facts. */
  async loadExamples({ length }, count) {
    const next = createGenerator(0);
    const examples = (await readWritten()).flatMap((document) => {
      const rest = document.entries.map(({ evidence }) => ({
        text: evidence[0],
        title: document.title,
        source: 'written',
      }));
      return writtenPairs(document, next).map(({ claim, label, passages }) => ({
        claim,
        label,
        sources: { passages: length === 'long' ? [...passages, ...rest] : passages },
      }));
    });
    return { examples: shuffled(examples, 0).slice(0, count), choices: [0, 1, 2] };
  },
};
