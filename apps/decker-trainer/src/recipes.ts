import { type Cookbook, type Recipe, runValues } from '@adduce/command/training';
import { deckerOptionsSchema } from '@adduce/decker/training';
import { z } from 'zod';
import { ABLATIONS } from './ablations.js';

const schema = z.strictObject({
  ...deckerOptionsSchema.shape,
  ...runValues,
  /** The share of commonsense examples that get only WordNet, as a claim does when no evidence is named. */
  withheldShare: z.number().min(0).max(1).default(0),
  /** For the grounded head: passes over the written pairs, and how many pairs to make by editing the corpus. */
  writtenEpochs: z.number().nonnegative().default(0),
  editedPairs: z.int().nonnegative().default(0),
});

export type Values = z.output<typeof schema>;

export const RECIPES: Record<string, Recipe<Values>> = {
  /** As published. The model's own values are the defaults of `@adduce/decker`. */
  paper: {
    values: { encoder: 'microsoft/deberta-v3-large', learningRate: 9e-6, batchSize: 16, epochs: 5 },
    datasets: {},
  },
  /** Ours: it trains on two cores, and is small enough to bundle. */
  compact: {
    values: {
      encoder: 'cross-encoder/nli-deberta-v3-xsmall',
      facts: 12,
      commonsenseFacts: 2,
      commonsenseWords: 42,
      retrieval: 'lexical',
      factUnit: 'sentence',
      tokens: 512,
      pairs: true,
      grounded: true,
      unknownOffset: 2.4,
      graphWidth: 128,
      frozenEmbeddings: true,
      frozenLayers: 4,
      quantisedBase: true,
      newPartsRate: 4,
      learningRate: 1e-4,
      epochs: 2.5,
      batchSize: 16,
      accumulation: 2,
      evaluations: 2,
      devLimit: 600,
      withheldShare: 0.2,
      writtenEpochs: 1,
      editedPairs: 2000,
    },
    datasets: { csqa2: { epochs: 0.15 } },
  },
};

export const DECKER_COOKBOOK: Cookbook<Values> = { schema, recipes: RECIPES, ablations: ABLATIONS };
