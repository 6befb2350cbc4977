import { attend, type Dropout, dropout, gelu, layerNorm, linear, splitHeads, type Tensors } from '@adduce/nn';
import * as tf from '@tensorflow/tfjs';
import type { EncoderConfig } from './config.js';
import type { EncoderParams, LayerParams } from './params.js';
import { project } from './projection.js';
import { embedOffsets, positionScores } from './relative.js';

/** Each token's state, `[B, M, D]`. `batch` has `ids`, `types` and `mask`, each `[B, M]`, as `batchTokens` makes them. */
export function encode(params: EncoderParams, config: EncoderConfig, batch: Tensors, options?: Dropout): tf.Tensor3D {
  return runLayers(params, config, batch, options, (x) => x);
}

/** The first token's state, `[B, D]`. Most of the last layer is then skipped for the other tokens. */
export function encodeFirst(
  params: EncoderParams,
  config: EncoderConfig,
  batch: Tensors,
  options?: Dropout,
): tf.Tensor2D {
  const first = (x: tf.Tensor3D) => tf.slice(x, [0, 0, 0], [-1, 1, -1]);
  return tf.squeeze(runLayers(params, config, batch, options, first), [1]);
}

function runLayers(
  params: EncoderParams,
  config: EncoderConfig,
  batch: Tensors,
  options: Dropout | undefined,
  wanted: (states: tf.Tensor3D) => tf.Tensor3D,
): tf.Tensor3D {
  const { ids, types, mask } = batch;
  const { embeddings } = params;
  const length = ids.shape[1] as number;
  if (length > config.positions) {
    throw new Error(`@adduce/encoders: encode takes at most ${config.positions} tokens, not ${length}.`);
  }
  const offsets = embeddings.relative && embedOffsets(embeddings.relative, config, length);
  // DeBERTa adds three kinds of score, and scales for all three.
  const scale = 1 / Math.sqrt(((offsets ? 3 : 1) * config.width) / config.heads);

  function embed(): tf.Tensor3D {
    let sum = tf.gather(embeddings.words, ids);
    if (embeddings.positions) sum = tf.add(sum, tf.slice(embeddings.positions, 0, length));
    if (embeddings.types) sum = tf.add(sum, tf.gather(embeddings.types, types));
    return dropout(layerNorm(embeddings.norm, sum as tf.Tensor3D, config.epsilon), options);
  }

  function transform(x: tf.Tensor3D, layer: LayerParams, index: number): tf.Tensor3D {
    const kept = (states: tf.Tensor3D) => (index === config.layers - 1 ? wanted(states) : states);
    const [query, key, value] = [layer.query, layer.key, layer.value].map((p) =>
      splitHeads(project(p, x), config.heads),
    );
    const bias = offsets && positionScores(layer, offsets, [query, key], scale, options);
    const attended = linear(layer.output, kept(attend(query, key, value, { mask, scale, bias, dropout: options })));
    const mixed = layerNorm(
      layer.attentionNorm,
      tf.add<tf.Tensor3D>(kept(x), dropout(attended, options)),
      config.epsilon,
    );
    const fed = linear(layer.contract, gelu(linear(layer.expand, mixed)));
    return layerNorm(layer.outputNorm, tf.add<tf.Tensor3D>(mixed, dropout(fed, options)), config.epsilon);
  }

  return params.layers.reduce(transform, embed());
}
