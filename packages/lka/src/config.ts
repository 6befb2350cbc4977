import { encoderConfigSchema } from '@adduce/encoders';
import { VERDICTS } from '@adduce/verdict';
import { z } from 'zod';
import { lkaOptionsSchema } from './options.js';

export const lkaConfigSchema = lkaOptionsSchema.extend({
  encoder: encoderConfigSchema,
  /** The verdict of each logit. */
  labels: z.array(z.enum(VERDICTS)).min(2),
});

export type LkaConfig = z.output<typeof lkaConfigSchema>;
