import type { Encoder } from '@adduce/encoders';
import { parseConfig, settleBase } from '@adduce/model-store/training';
import { createRandom, type MlpParams } from '@adduce/nn';
import { VERDICTS, type Verdict } from '@adduce/verdict';
import * as tf from '@tensorflow/tfjs';
import type { LkaConfig } from './config.js';
import { LKA, type LkaModel } from './folder.js';
import { initLka } from './model.js';
import type { LkaOptions } from './options.js';

export interface CreateOptions extends Partial<LkaOptions> {
  labels?: readonly Verdict[];
  seed?: number;
}

/** Puts untrained LKA parts on an encoder. */
export function createLka(encoder: Encoder, { labels = VERDICTS, seed = 0, ...options }: CreateOptions = {}): LkaModel {
  const nli = options.nliHead ? encoder.nli : undefined;
  const config = parseConfig(LKA, { ...options, nliHead: Boolean(nli), labels, encoder: encoder.config }, 'The model');
  const params = initLka(config, encoder.params, createRandom(seed));
  if (nli) params.classifier = classifierFrom(nli, config);
  return { config, params: settleBase(params, config), tokenizer: encoder.tokenizer };
}

/** The pooled state starts with zero weights, so that the untrained model answers as the NLI model does. */
function classifierFrom(
  { classifier: { hidden, output }, labels }: NonNullable<Encoder['nli']>,
  config: LkaConfig,
): MlpParams {
  const order = config.labels.map((label) => labels.indexOf(label));
  const weight = config.pooling ? tf.concat([tf.zerosLike(hidden.weight), hidden.weight], 1) : hidden.weight;
  return {
    hidden: { ...hidden, weight },
    output: { weight: tf.gather(output.weight, order), bias: tf.gather(output.bias, order) },
  };
}
