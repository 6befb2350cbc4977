import { type Cookbook, type Recipe, runValues } from '@adduce/command/training';
import { lkaOptionsSchema } from '@adduce/lka/training';
import { z } from 'zod';
import { ABLATIONS } from './ablations.js';

const schema = z.strictObject({
  ...lkaOptionsSchema.shape,
  ...runValues,
  /** Passes over MultiNLI that the encoder makes first. */
  nliEpochs: z.number().nonnegative().default(0),
  /** For a set with no `unknown`: adds this share of its claims again, each beside another table, as `unknown`. */
  unrelatedShare: z.number().min(0).max(1).default(0),
  /** The share of our written tables that a new ranker learns from, and the encoder's passes over their claims. */
  writtenShare: z.number().min(0).max(1).default(0.95),
  writtenEpochs: z.number().nonnegative().default(0),
  /** The most examples of a set that a new ranker learns from. */
  rankerLimit: z.int().positive().default(24_000),
  /** The share of a set's claims that the encoder gets right alone, which is what the ranker earns by deferring to it. */
  fallback: z.number().min(0).max(1).default(0.1),
});

export type Values = z.output<typeof schema>;

export const RECIPES: Record<string, Recipe<Values>> = {
  /** As published. The model's own values are the defaults of `@adduce/lka`. */
  paper: {
    values: {
      encoder: 'microsoft/deberta-large',
      nliEpochs: 1,
      learningRate: 1e-5,
      warmup: 0.06,
      dropout: 0.1,
      epochs: 3,
      batchSize: 8,
    },
    datasets: { tabfact: { epochs: 5, batchSize: 4 } },
  },
  /** Ours: it trains on two cores, and is small enough to bundle. */
  compact: {
    values: {
      encoder: 'cross-encoder/nli-deberta-v3-xsmall',
      style: 'labelled',
      first: 'table',
      tableTokens: 96,
      calculator: true,

      residual: true,
      nliHead: true,
      frozenEmbeddings: true,
      frozenLayers: 4,
      quantisedBase: true,
      newPartsRate: 4,
      learningRate: 1e-4,
      epochs: 3,
      batchSize: 8,
      accumulation: 4,
      evaluations: 2,
      devLimit: 1000,
    },
    datasets: {
      tabfact: { epochs: 0.29, unrelatedShare: 0.03, fallback: 0.45, writtenEpochs: 0.35 },
      infotabs: { epochs: 1.95, fallback: 0.7, rankerLimit: 4000 },
    },
  },
};

export const LKA_COOKBOOK: Cookbook<Values> = { schema, recipes: RECIPES, ablations: ABLATIONS };
