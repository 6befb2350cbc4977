import type { Encoder, Tokenizer } from '@adduce/encoders';
import { createRandom, dequantise, type MlpParams, paramsFromArrays, paramsToArrays, quantise } from '@adduce/nn';
import { InputError, VERDICTS, type Verdict } from '@adduce/verdict';
import * as tf from '@tensorflow/tfjs';
import { isFrozen, type LkaConfig, parseConfig } from './config.js';
import { initLka, type LkaParams } from './model.js';
import type { LkaOptions } from './options.js';
import { bitsFor } from './storage.js';

export interface LkaModel {
  config: LkaConfig;
  params: LkaParams;
  tokenizer: Tokenizer;
}

export interface CreateOptions extends Partial<LkaOptions> {
  labels?: readonly Verdict[];
  seed?: number;
}

/** Puts untrained LKA parts on an encoder. */
export function createLka(encoder: Encoder, { labels = VERDICTS, seed = 0, ...options }: CreateOptions = {}): LkaModel {
  const nli = options.nliHead ? encoder.nli : undefined;
  const config = parseConfig({ ...options, nliHead: Boolean(nli), labels, encoder: encoder.config }, 'The model');
  if (config.frozenLayers > encoder.config.layers) {
    throw new InputError(
      `Cannot freeze ${config.frozenLayers} layers of an encoder that has ${encoder.config.layers}.`,
    );
  }
  const params = initLka(config, encoder.params, createRandom(seed));
  if (nli) params.classifier = classifierFrom(nli, config);
  if (!config.quantisedBase) return { config, params, tokenizer: encoder.tokenizer };

  const rounded = quantise(paramsToArrays(params), (name) => (isFrozen(config, name) ? bitsFor(name) : undefined));
  return { config, params: paramsFromArrays(params, dequantise(rounded)), tokenizer: encoder.tokenizer };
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
