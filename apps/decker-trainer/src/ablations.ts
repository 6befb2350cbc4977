import type { DeckerOptions } from '@adduce/decker/training';

const KINDS = ['concept-fact', 'concept-concept', 'claim-fact', 'claim-concept'] as const;

/** With no facts there is no text to follow. */
const noFacts = { facts: 0, grounded: false };

/** The paper's ablations, each as a change to any recipe. */
export const ABLATIONS: Record<string, Partial<DeckerOptions>> = {
  'no-facts': noFacts,
  'no-graph': { concepts: 0 },
  'no-knowledge': { ...noFacts, concepts: 0 },
  'no-claim-node': { claimNode: false },
  'no-edge-types': { edgeTypes: false },
  ...Object.fromEntries(KINDS.map((kind) => [`no-${kind}`, { edges: KINDS.filter((other) => other !== kind) }])),
  'max-pooling': { pooling: 'max' },
  'mean-pooling': { pooling: 'mean' },
  'attention-pooling': { poolingHeads: 1 },
};
