import { baseOptions } from '@adduce/model-store/training';
import { z } from 'zod';
import { EDGE_KINDS } from './integral.js';

const count = z.int().nonnegative();

/** Everything that shapes a Decker model and its input, but for the encoder. The defaults are the paper's. */
export const deckerOptionsSchema = z.strictObject({
  /** The most facts, and concepts, that a claim gets. 0 leaves them out. */
  facts: count.default(5),
  concepts: count.default(20),
  /** Fewer facts, of fewer words, for a verdict by common sense, where a text is only background. */
  commonsenseFacts: z.int().positive().optional(),
  commonsenseWords: z.int().min(8).optional(),
  retrieval: z.enum(['lexical', 'dense', 'both']).default('dense'),
  /** Whether a fact is a whole passage, or a sentence or two of one. */
  factUnit: z.enum(['passage', 'sentence']).default('passage'),
  /** The most tokens of one encoded text. */
  tokens: z.int().min(16).default(128),
  /** Encodes each fact together with the claim, and lets each such pair vote on the verdict. */
  pairs: z.boolean().default(false),
  /** Adds a three-way head that follows the evidence alone, beside the two-way one that may use its memory. */
  grounded: z.boolean().default(false),
  /** Taken from the logit of `unknown`, except in training, where unsettled claims are commoner than in use. */
  unknownOffset: z.number().default(0),

  claimNode: z.boolean().default(true),
  /** The kinds of edge that the integral graph has. */
  edges: z.array(z.enum(EDGE_KINDS)).default([...EDGE_KINDS]),
  /** Whether each kind has its own weights. */
  edgeTypes: z.boolean().default(true),
  graphLayers: z.int().positive().default(3),
  /** The width of the nodes' states; the encoder's when left out. */
  graphWidth: z.int().positive().optional(),
  bases: z.int().positive().optional(),
  pooling: z.enum(['attention', 'max', 'mean']).default('attention'),
  poolingHeads: z.int().positive().default(2),

  dropout: z.number().min(0).lt(1).default(0.1),
  ...baseOptions,
  /** Multiplies the learning rate of the parts that start untrained. */
  newPartsRate: z.number().positive().default(1),
});

export type DeckerOptions = z.output<typeof deckerOptionsSchema>;
