import { type Graph, type InputSpecs, trace } from '@adduce/engine';
import { mapParams, mapValues, namedParams, type Tensors } from '@adduce/nn';
import * as tf from '@tensorflow/tfjs';
import type { BaseConfig } from './base.js';
import { WORDS } from './layout.js';
import { blankParams, type Method } from './method.js';

/** The graph that `startProgram` runs. It holds no weights, so it serves every model of one configuration. */
export async function traceInference<Config extends BaseConfig, Params>(
  method: Method<Config, Params>,
  config: Config,
  batch: InputSpecs,
  infer: (params: Params, batch: Tensors) => Record<string, tf.Tensor | undefined>,
): Promise<Graph> {
  // With a vocabulary of one, no blank table is made.
  const params = blankParams(method, { ...config, encoder: { ...config.encoder, vocabulary: 1 } });
  const { [WORDS]: _, ...given } = namedParams(params);
  const weights: InputSpecs = mapValues(given, ({ shape }) => ({ dtype: 'float32', shape, role: 'constant' }));
  const words = { dtype: 'float32' as const, shape: ['words', config.encoder.width] };
  const run = (inputs: Tensors) =>
    namedParams(
      infer(
        mapParams(params, (_, name) => inputs[name] ?? inputs.words),
        inputs,
      ),
    );
  try {
    return await trace(run, { ...weights, ...batch, words });
  } finally {
    tf.dispose(namedParams(params));
  }
}
