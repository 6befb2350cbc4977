import { findKeypoints, labelTokens } from '@adduce/keypoints';
import { WORDS, wordRows } from '@adduce/model-store';
import { isFrozen } from '@adduce/model-store/training';
import { batchSequences, batchValues, toArray } from '@adduce/nn';
import type { Table } from '@adduce/tables';
import { checkLabel, type Labelled, type Task } from '@adduce/trainer';
import { calculate, claimReader, type ReadClaim, rankerOf } from './calculation.js';
import { doubtOf } from './doubt.js';
import { batchReadings, type Input, onSide, read } from './features.js';
import type { LkaModel } from './folder.js';
import { forwardLka, type LkaParams, lkaLosses } from './model.js';
import { scoreLka } from './score.js';

export interface LkaExample extends Labelled {
  claim: string;
  table: Table;
  /** Weights to use in place of the model's ranker, which may have been trained on this example. */
  ranker?: ArrayLike<number>;
}

export interface LkaFeatures extends Input, Labelled {
  /** Whether the calculator forbids `supported`. */
  isDoubted?: boolean;
  keypoints: number[];
  /** The structure group of each token: 0 for the claim, and -1 for special tokens and separators. */
  groups: number[];
}

/** The calculator, linking words by this model's embeddings. */
export function claimReaderOf({ params, config, tokenizer }: LkaModel): ReadClaim {
  const { words } = params.encoder.embeddings;
  return claimReader(tokenizer, wordRows({ [WORDS]: toArray(words) }, config.encoder));
}

/** Trains or scores a model with `@adduce/trainer`. */
export function lkaTask(model: LkaModel): Task<LkaExample, LkaFeatures, LkaParams> {
  const { config, params, tokenizer, extras } = model;
  const readClaim = config.calculator && config.style !== 'none' ? claimReaderOf(model) : undefined;
  return {
    init: () => params,
    length: ({ ids }) => ids.length,
    score: (predictions) => scoreLka(predictions, config.labels),

    rateOf(name) {
      if (isFrozen(config, name)) return 0;
      const pretrained = name.startsWith('encoder.') || (config.nliHead && name.startsWith('classifier.'));
      return pretrained ? 1 : config.newPartsRate;
    },

    async featurise({ claim, table, label, set, ranker }) {
      checkLabel({ claim, label }, config.labels);
      const calculation = readClaim && calculate(await readClaim(claim, table), ranker ?? rankerOf(extras));
      const { ids, types, sides, offsets, spans, flat } = await read(claim, table, tokenizer, config, calculation);
      const ranges = findKeypoints(claim, flat);
      const [inClaim, inTable] = (['claim', 'table'] as const).map((side) =>
        onSide(sides, side, offsets, (own) => labelTokens(own, ranges[side])),
      );
      const keypoints = sides.map((_, token) => inClaim[token] ?? inTable[token] ?? 0);
      const groups = sides.map((side, token) => (side === 'claim' ? 0 : (spans[token]?.group ?? -1)));
      const calculated = calculation && {
        calculation: { prior: calculation.prior },
        isDoubted: Boolean(doubtOf(calculation, table)),
      };
      return { ids, types, sides, keypoints, groups, label, set, ...calculated };
    },

    collate: (batch) => ({
      ...batchReadings(batch, config),
      keypoints: batchSequences(
        batch.map(({ keypoints }) => keypoints),
        'float32',
      ),
      groups: batchSequences(
        batch.map(({ groups }) => groups),
        'int32',
        -1,
      ),
      label: batchValues(batch.map(({ label }) => config.labels.indexOf(label))),
    }),

    forward(params, batch, random) {
      const output = forwardLka(params, config, batch, random);
      const { logits, keypoints } = output;
      return {
        logits,
        outputs: keypoints && { keypoints },
        losses: random ? lkaLosses(params, config, batch, output, random) : {},
      };
    },
  };
}
