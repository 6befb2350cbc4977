import type { LkaOptions } from '@adduce/lka/training';
import type { Settings } from '@adduce/trainer';

export interface RunValues {
  encoder: string;
  /** Passes over MultiNLI that the encoder makes first. */
  nliEpochs: number;
  /** For a set with no `unknown`: adds this share of its claims again, each beside another table, as `unknown`. */
  unrelatedShare: number;
  /** The most examples of each dev set that are scored during training. */
  devLimit?: number;
}

export type Values = Partial<LkaOptions & Settings & RunValues>;

export interface Recipe {
  values: Values;
  /** What differs for a benchmark. */
  datasets: Record<string, Pick<Values, 'epochs' | 'batchSize' | 'unrelatedShare'>>;
}

export const RECIPES: Record<string, Recipe> = {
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
      tableTokens: 88,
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
    datasets: { tabfact: { epochs: 0.22, unrelatedShare: 0.03 }, infotabs: { epochs: 1.5 } },
  },
};
