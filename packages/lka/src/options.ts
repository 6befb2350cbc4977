import { AGGREGATORS } from '@adduce/aae';
import { ALIGNMENT_VARIANTS, type AlignmentKind } from '@adduce/alignment';
import { baseOptions } from '@adduce/model-store/training';
import { z } from 'zod';

const weight = z.number().nonnegative();

/** Everything that shapes an LKA model and its input, but for the encoder. The defaults are the paper's. */
export const lkaOptionsSchema = z.strictObject({
  /** How the table is written out: see `flattenTable`. `none` gives the claim-only baseline. */
  style: z.enum(['grid', 'labelled', 'none']).default('grid'),
  /** An NLI encoder expects the evidence first. */
  first: z.enum(['claim', 'table']).default('claim'),
  /** The table is pruned to this many tokens, or to what the encoder has left beside the claim. */
  tableTokens: z.int().positive().default(512),

  /** 0 leaves out the interaction network. */
  steps: z.int().min(0).max(6).default(3),
  /** Adds each step's result to the state, with a layer norm. */
  residual: z.boolean().default(false),
  aggregator: z.enum(AGGREGATORS).default('aae'),
  alignment: z.enum([...(Object.keys(ALIGNMENT_VARIANTS) as AlignmentKind[]), 'none']).default('dual'),
  /** Whether the classifier sees the mean of the last state, beside the first token's. */
  pooling: z.boolean().default(true),
  /** Starts the classifier from the encoder's NLI head, where it has one. */
  nliHead: z.boolean().default(false),

  /** Whether a calculator's ranker stands beside the encoder, which then reads its facts. */
  calculator: z.boolean().default(false),
  /** The logits are the classifier's times this, plus the logarithms of the ranker's chances times the next. */
  classifierWeight: weight.default(1),
  rankerWeight: weight.default(1),
  /** Is taken from the logarithm of the ranker's chance of `supported`, since a wrong one is the worst error. */
  caution: weight.default(0),

  dropout: z.number().min(0).lt(1).default(0.1),
  tolerance: weight.default(0.1),
  margin: weight.default(0.1),
  alignmentWeight: weight.default(0.08),
  contrastiveWeight: weight.default(0.1),
  balanceWeight: weight.default(0.01),

  ...baseOptions,
  /** Multiplies the learning rate of the parts that start untrained. */
  newPartsRate: z.number().positive().default(1),
});

export type LkaOptions = z.output<typeof lkaOptionsSchema>;
