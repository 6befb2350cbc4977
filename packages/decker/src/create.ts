import type { Encoder } from '@adduce/encoders';
import { parseConfig, settleBase } from '@adduce/model-store/training';
import { createRandom } from '@adduce/nn';
import { VERDICTS } from '@adduce/verdict';
import * as tf from '@tensorflow/tfjs';
import { DECKER, type DeckerModel } from './folder.js';
import type { HeadParams } from './heads.js';
import { initDecker } from './model.js';
import type { DeckerOptions } from './options.js';

export interface CreateOptions extends Partial<DeckerOptions> {
  seed?: number;
}

/** Puts untrained Decker parts on an encoder. */
export function createDecker(encoder: Encoder, { seed = 0, ...options }: CreateOptions = {}): DeckerModel {
  const config = parseConfig(DECKER, { ...options, encoder: encoder.config }, 'The model');
  const params = initDecker(config, encoder.params, createRandom(seed));
  for (const head of [params.commonsense, params.grounded])
    if (head?.reader && encoder.nli) startFrom(encoder.nli, head);
  return { config, params: settleBase(params, config), tokenizer: encoder.tokenizer };
}

/** The classifier starts silent, so that the untrained model answers on one fact as the NLI model does. */
function startFrom({ classifier: { hidden, output }, labels }: NonNullable<Encoder['nli']>, head: HeadParams): void {
  const order = VERDICTS.map((verdict) => labels.indexOf(verdict));
  head.reader = {
    hidden: { weight: tf.clone(hidden.weight), bias: tf.clone(hidden.bias) },
    output: { weight: tf.gather(output.weight, order), bias: tf.gather(output.bias, order) },
  };
  head.classifier.output.weight = tf.zerosLike(head.classifier.output.weight);
}
