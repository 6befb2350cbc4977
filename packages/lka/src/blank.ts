import { initEncoder } from '@adduce/encoders';
import { randomFrom } from '@adduce/nn';
import { InputError } from '@adduce/verdict';
import * as tf from '@tensorflow/tfjs';
import { type LkaConfig, lkaConfigSchema } from './config.js';
import { initLka, type LkaParams } from './model.js';

export function parseConfig(json: object, source: string): LkaConfig {
  const { data, error } = lkaConfigSchema.safeParse(json);
  if (data) return data;
  throw new InputError(
    `${source} has a wrong configuration (${error.issues[0].path.join('.')}: ${error.issues[0].message}).`,
  );
}

/** Parameters with the right names and shapes, for stored values to replace. */
export function blankParams(config: LkaConfig): LkaParams {
  const zeros = randomFrom((_draw, _distribution, shape) => tf.zeros(shape));
  return initLka(config, initEncoder(config.encoder), zeros);
}
