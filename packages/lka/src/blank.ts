import { initEncoder } from '@adduce/encoders';
import { randomFrom } from '@adduce/nn';
import * as tf from '@tensorflow/tfjs';
import type { LkaConfig } from './config.js';
import { initLka, type LkaParams } from './model.js';

/** Parameters with the right names and shapes, for stored values to replace. */
export function blankParams(config: LkaConfig): LkaParams {
  const zeros = randomFrom((_draw, _distribution, shape) => tf.zeros(shape));
  return initLka(config, initEncoder(config.encoder), zeros);
}
