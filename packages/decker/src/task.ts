import { isFrozen } from '@adduce/model-store/training';
import { batchValues, crossEntropy } from '@adduce/nn';
import { checkLabel, type Labelled, scoreVerdicts, type Task } from '@adduce/trainer';
import { VERDICTS } from '@adduce/verdict';
import type { DeckerConfig } from './config.js';
import { batchReadings, lengthOf, type Reading, read } from './features.js';
import type { DeckerModel } from './folder.js';
import { type DeckerParams, forwardDecker } from './model.js';
import { isGrounded, retrieve, type Sources } from './retrieve.js';

export interface DeckerExample extends Labelled {
  claim: string;
  sources: Sources;
}

export type DeckerFeatures = Reading & Labelled;

/** Refuses `unknown` as the label of an example that the two-way head would answer. */
export function checkExample(example: DeckerExample, { grounded }: DeckerConfig): void {
  checkLabel(example, grounded && isGrounded(example.sources) ? VERDICTS : ['supported', 'refuted']);
}

/** Trains or scores a model with `@adduce/trainer`. */
export function deckerTask(model: DeckerModel): Task<DeckerExample, DeckerFeatures, DeckerParams> {
  const { config, params } = model;
  // Searching an index takes a good part of a step's time, so it is done once for all of a claim's epochs.
  const readings = new WeakMap<DeckerExample, Promise<Reading>>();
  const readExample = async ({ claim, sources }: DeckerExample) =>
    read(await retrieve(claim, sources, config), isGrounded(sources), model);
  return {
    init: () => params,
    length: lengthOf,
    score: (predictions) => scoreVerdicts(predictions, VERDICTS),

    rateOf(name) {
      if (isFrozen(config, name)) return 0;
      return name.startsWith('encoder.') ? 1 : config.newPartsRate;
    },

    async featurise(example) {
      checkExample(example, config);
      const reading = readings.get(example) ?? readExample(example);
      if (example.sources.index) readings.set(example, reading);
      return { ...(await reading), label: example.label, set: example.set };
    },

    collate: (batch) => ({
      ...batchReadings(batch, config),
      label: batchValues(batch.map(({ label }) => VERDICTS.indexOf(label))),
    }),

    forward(params, batch, random) {
      const { logits } = forwardDecker(params, config, batch, random);
      return { logits, losses: { verdict: crossEntropy(logits, batch.label) } };
    },
  };
}
