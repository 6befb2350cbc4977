import { findKeypoints, labelTokens } from '@adduce/keypoints';
import { isFrozen } from '@adduce/model-store/training';
import { batchSequences, batchValues } from '@adduce/nn';
import type { Table } from '@adduce/tables';
import { checkLabel, type Labelled, type Task } from '@adduce/trainer';
import { batchReadings, onSide, type Reading, read } from './features.js';
import type { LkaModel } from './folder.js';
import { forwardLka, type LkaParams, lkaLosses } from './model.js';
import { scoreLka } from './score.js';

export interface LkaExample extends Labelled {
  claim: string;
  table: Table;
}

export interface LkaFeatures extends Pick<Reading, 'ids' | 'types' | 'sides'>, Labelled {
  keypoints: number[];
  /** The structure group of each token: 0 for the claim, and -1 for special tokens and separators. */
  groups: number[];
}

/** Trains or scores a model with `@adduce/trainer`. */
export function lkaTask({ config, params, tokenizer }: LkaModel): Task<LkaExample, LkaFeatures, LkaParams> {
  return {
    init: () => params,
    length: ({ ids }) => ids.length,
    score: (predictions) => scoreLka(predictions, config.labels),

    rateOf(name) {
      if (isFrozen(config, name)) return 0;
      const pretrained = name.startsWith('encoder.') || (config.nliHead && name.startsWith('classifier.'));
      return pretrained ? 1 : config.newPartsRate;
    },

    async featurise({ claim, table, label, set }) {
      checkLabel({ claim, label }, config.labels);
      const { ids, types, sides, offsets, spans, flat } = await read(claim, table, tokenizer, config);
      const ranges = findKeypoints(claim, flat);
      const [inClaim, inTable] = (['claim', 'table'] as const).map((side) =>
        onSide(sides, side, offsets, (own) => labelTokens(own, ranges[side])),
      );
      const keypoints = sides.map((_, token) => inClaim[token] ?? inTable[token] ?? 0);
      const groups = sides.map((side, token) => (side === 'claim' ? 0 : (spans[token]?.group ?? -1)));
      return { ids, types, sides, keypoints, groups, label, set };
    },

    collate: (batch) => ({
      ...batchReadings(batch),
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
