import { type EncoderParams, initEncoder, type Tokenizer } from '@adduce/encoders';
import { type Arrays, type Random, randomFrom } from '@adduce/nn';
import { InputError } from '@adduce/verdict';
import * as tf from '@tensorflow/tfjs';
import type { z } from 'zod';
import type { BaseConfig } from './base.js';
import type { ModelKind } from './layout.js';

/** What it takes to check a kind of model's configuration, and to give its parameters their structure. */
export interface Method<Config extends BaseConfig, Params> extends ModelKind {
  schema: z.ZodType<Config>;
  init(config: Config, encoder: EncoderParams, random: Random): Params;
}

export interface Model<Config, Params> {
  config: Config;
  params: Params;
  tokenizer: Tokenizer;
  /** Weights that are stored with it, but are no part of its graph. */
  extras?: Arrays;
}

export function parseConfig<Config>({ schema }: { schema: z.ZodType<Config> }, json: object, source: string): Config {
  const { data, error } = schema.safeParse(json);
  if (!error) return data;
  const [{ path, message }] = error.issues;
  throw new InputError(`${source} has a wrong configuration (${[...path, message].join(': ')}).`);
}

/** Parameters with the right names and shapes, for stored values to replace. */
export function blankParams<Config extends BaseConfig, Params>(method: Method<Config, Params>, config: Config): Params {
  const zeros = randomFrom((_draw, _distribution, shape) => tf.zeros(shape));
  return method.init(config, initEncoder(config.encoder), zeros);
}
