import { type Graph, type InputSpecs, trace } from '@adduce/engine';
import { mapParams, mapValues, namedParams, type Tensors } from '@adduce/nn';
import * as tf from '@tensorflow/tfjs';
import { blankParams } from './blank.js';
import { parseConfig } from './config.js';
import { batchReadings } from './features.js';
import { forwardLka } from './model.js';

/**
 * The inference graph for a stored configuration. It holds no weights, so it serves every model of that
 * configuration. It is fed `embedded`, the tokens' word embeddings, in place of their table.
 */
export async function traceLka(json: object, source: string): Promise<Graph> {
  const config = parseConfig(json, source);
  const { width } = config.encoder;
  // With a vocabulary of one, no blank table is made.
  const params = blankParams({ ...config, encoder: { ...config.encoder, vocabulary: 1 } });
  const { 'encoder.embeddings.words': _, ...given } = namedParams(params);
  const weights: InputSpecs = mapValues(given, ({ shape }) => ({ dtype: 'float32', shape, role: 'constant' }));

  function infer(inputs: Tensors): Tensors {
    const words = tf.reshape(inputs.embedded, [-1, width]);
    const ids = tf.reshape(tf.range(0, inputs.ids.size, 1, 'int32'), inputs.ids.shape);
    const filled = mapParams(params, (_, name) => inputs[name] ?? words);
    const { logits, keypoints } = forwardLka(filled, config, { ...inputs, ids });
    return keypoints ? { logits, keypoints } : { logits };
  }
  try {
    const embedded = { dtype: 'float32' as const, shape: ['batch', 'length', width] };
    return await trace(infer, { ...weights, ...batchReadings([]), embedded });
  } finally {
    tf.dispose(namedParams(params));
  }
}
