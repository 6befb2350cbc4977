import type { LkaOptions } from '@adduce/lka/training';

const encoderAlone = { steps: 0, alignment: 'none', contrastiveWeight: 0, pooling: false, calculator: false } as const;

/** The paper's ablations, each as a change to any recipe. */
export const ABLATIONS: Record<string, Partial<LkaOptions>> = {
  // Table 5
  'no-alignment': { alignment: 'none' },
  'no-interaction': { steps: 0 },
  'no-alignment-or-interaction': { alignment: 'none', steps: 0 },
  'no-contrastive': { contrastiveWeight: 0 },
  // Table 4
  'align-last-only': { alignment: 'last-only' },
  'align-table-only': { alignment: 'table-only' },
  'align-one-head': { alignment: 'one-head' },
  'align-both-agree': { alignment: 'both-agree' },
  'align-both-oppose': { alignment: 'both-oppose' },
  'align-swapped': { alignment: 'swapped' },
  // Figure 4
  'aggregate-mlp': { aggregator: 'mlp' },
  'aggregate-attention': { aggregator: 'attention' },
  'aggregate-moe': { aggregator: 'moe' },
  ...Object.fromEntries([1, 2, 3, 4, 5, 6].map((steps) => [`steps-${steps}`, { steps }])),
  // Baselines

  'encoder-alone': encoderAlone,
  'claim-only': { ...encoderAlone, style: 'none' },
};
