import { encoderConfigSchema } from '@adduce/encoders';
import type { z } from 'zod';
import { deckerOptionsSchema } from './options.js';

export const deckerConfigSchema = deckerOptionsSchema
  .extend({ encoder: encoderConfigSchema })
  .refine(({ graphWidth, encoder, poolingHeads }) => (graphWidth ?? encoder.width) % poolingHeads === 0, {
    path: ['poolingHeads'],
    message: "must divide the graph's width",
  });

export type DeckerConfig = z.output<typeof deckerConfigSchema>;
