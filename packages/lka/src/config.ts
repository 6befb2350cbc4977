import { encoderConfigSchema } from '@adduce/encoders';
import { InputError, VERDICTS } from '@adduce/verdict';
import { z } from 'zod';
import { lkaOptionsSchema } from './options.js';

export const lkaConfigSchema = lkaOptionsSchema.extend({
  encoder: encoderConfigSchema,
  /** The verdict of each logit. */
  labels: z.array(z.enum(VERDICTS)).min(2),
});

export type LkaConfig = z.output<typeof lkaConfigSchema>;

export function parseConfig(json: object, source: string): LkaConfig {
  const { data, error } = lkaConfigSchema.safeParse(json);
  if (data) return data;
  const [{ path, message }] = error.issues;
  throw new InputError(`${source} has a wrong configuration (${[...path, message].join(': ')}).`);
}

/** Whether the named parameter is in the base: the part of the encoder that training leaves alone. */
export function isFrozen({ frozenEmbeddings, frozenLayers }: LkaConfig, name: string): boolean {
  const [part, group, index] = name.split('.');
  return part === 'encoder' && (group === 'embeddings' ? frozenEmbeddings : Number(index) < frozenLayers);
}
