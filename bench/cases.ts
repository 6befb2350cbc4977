import type { Method } from './methods/method.js';

export const METHODS = ['lka', 'decker'] as const;

export const ENCODERS = {
  minilm: 'sentence-transformers/all-MiniLM-L6-v2',
  compact: 'cross-encoder/nli-deberta-v3-xsmall',
  bert: 'google-bert/bert-base-uncased',
};

/** Pruning leaves some of this unused, so that with its claim a `long` input comes to about 256 tokens. */
export const TABLE_TOKENS = { short: 88, long: 260 };

export const PHASES = ['training', 'inference'] as const;

type Encoder = keyof typeof ENCODERS;
type Length = keyof typeof TABLE_TOKENS;
export type Phase = (typeof PHASES)[number];

/** One workload. Runs are compared only where all of this is equal. */
export interface Case {
  method: (typeof METHODS)[number];
  phase: Phase;
  /** A key of `ENCODERS`, or a trained model's folder. */
  model: string;
  /** Left out for a trained model, which has its own. */
  length?: Length;
  dropout: number;
  batchSize: number;
  /** How many different batches the steps go round. */
  batches: number;
  /** Untimed steps, which come first. */
  warmup: number;
  /** Timed steps. */
  steps: number;
}

export interface Filters extends Partial<Pick<Case, 'model' | 'batchSize' | 'batches' | 'steps'>> {
  method: Case['method'][];
  phase: Phase[];
  encoder: Encoder[];
  length: Length[];
  dropout: number[];
}

/** Each is a few seconds' work on two cores. */
const STEPS: Record<Encoder, Record<Length, number>> = {
  minilm: { short: 8, long: 4 },
  compact: { short: 4, long: 2 },
  bert: { short: 2, long: 2 },
};
const BATCH_SIZE = 8;
const MOST_WARMUP = 4;
/** Two lengths, so that no side can compile for just one. */
const BATCHES = 2;
const BATCHES_FOR_ACCURACY = 128;

export function listCases(filters: Filters): Case[] {
  const all = filters.method.flatMap((method) => listWorkloads(filters).map((each) => ({ method, ...each })));
  // Decker's pairs need an NLI encoder.
  return all.filter(({ method, model, length }) => method === 'lka' || model === 'compact' || !length);
}

function listWorkloads(filters: Filters): Omit<Case, 'method'>[] {
  function size(usualBatches: number, usualSteps = 0) {
    const { batchSize = BATCH_SIZE, batches = usualBatches, steps = Math.max(usualSteps, batches) } = filters;
    return { batchSize, batches, warmup: Math.min(batches, MOST_WARMUP), steps };
  }
  if (filters.model) return [{ phase: 'inference', model: filters.model, dropout: 0, ...size(BATCHES_FOR_ACCURACY) }];

  return filters.phase.flatMap((phase) =>
    filters.encoder.flatMap((model) =>
      filters.length.flatMap((length) =>
        (phase === 'training' ? filters.dropout : [0]).map((dropout) => ({
          phase,
          model,
          length,
          dropout,
          ...size(BATCHES, STEPS[model][length] * (phase === 'training' ? 1 : 2)),
        })),
      ),
    ),
  );
}

export function describeCase({ method, phase, model, length, dropout }: Case): string {
  return [method === 'decker' && 'Decker', model, length, phase === 'training' && `dropout ${dropout}`]
    .filter(Boolean)
    .join(', ');
}

/** Each is imported on demand, so that a run's memory holds only its own. */
export async function loadMethod({ method }: Case): Promise<Method> {
  return (await import(`./methods/${method}.js`))[method];
}
