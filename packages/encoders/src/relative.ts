import { type Dropout, dropout, layerNorm, splitHeads } from '@adduce/nn';
import * as tf from '@tensorflow/tfjs';
import type { EncoderConfig } from './config.js';
import type { EncoderParams, LayerParams } from './params.js';
import { project } from './projection.js';

/** The embeddings of the offsets (query − key) that occur in M tokens, and one spare: `[2M, D]`, in both orders. */
export interface OffsetEmbeddings {
  falling: tf.Tensor;
  rising: tf.Tensor;
}

/** An offset's row in the table. Near offsets have their own, and in v3 far ones share on a log scale. */
export function bucketOf(offset: number, config: Pick<EncoderConfig, 'family' | 'buckets' | 'positions'>): number {
  const { family, buckets, positions } = config;
  const near = Math.floor(buckets / 2);
  const distance = Math.abs(offset);
  const far = Math.ceil((Math.log(distance / near) / Math.log((positions - 1) / near)) * (near - 1)) + near;
  const bucket = family === 'deberta-v1' || distance <= near ? offset : Math.sign(offset) * far;
  return Math.min(Math.max(bucket + buckets, 0), 2 * buckets - 1);
}

export function embedOffsets(
  { table, norm }: NonNullable<EncoderParams['embeddings']['relative']>,
  config: EncoderConfig,
  length: number,
): OffsetEmbeddings {
  function embed(direction: number): tf.Tensor {
    const all = Int32Array.from({ length: 2 * config.positions }, (_, i) =>
      bucketOf(direction * (i + 1 - config.positions), config),
    );
    const rows = tf.slice(tf.tensor1d(all, 'int32'), config.positions - length, 2 * length);
    const embedded = tf.gather(table, rows);
    return norm ? layerNorm(norm, embedded, config.epsilon) : embedded;
  }
  return { falling: embed(-1), rising: embed(1) };
}

/** DeBERTa's content-to-position and position-to-content scores, `[H, B, M, M]`, from split queries and keys. */
export function positionScores(
  layer: LayerParams,
  offsets: OffsetEmbeddings,
  [query, key]: tf.Tensor[],
  scale: number,
  options?: Dropout,
): tf.Tensor {
  const [heads, batch, length, width] = query.shape as number[];

  /** Scores each token against every offset, then keeps for token i and token j the column j − i + M − 1. */
  function score(tokens: tf.Tensor, projected: tf.Tensor): tf.Tensor {
    const positions = tf.reshape(splitHeads(tf.expandDims(tf.mul(projected, scale), 0), heads), [heads, -1, width]);
    const all = tf.matMul(tf.reshape(tokens, [heads, -1, width]), positions, false, true);
    // Reading the rows back one column narrower shifts each by one more than the last, with no gather.
    const flat = tf.slice(tf.reshape(all, [heads, batch, -1]), [0, 0, length - 1], [-1, -1, length * (2 * length - 1)]);
    return tf.slice(tf.reshape(flat, [heads, batch, length, -1]), [0, 0, 0, 0], [-1, -1, -1, length]);
  }

  const toPosition = score(query, project(layer.positionKey ?? layer.key, dropout(offsets.falling, options)));
  const toContent = score(key, project(layer.positionQuery ?? layer.query, dropout(offsets.rising, options)));
  return tf.add(toPosition, tf.transpose(toContent, [0, 1, 3, 2]));
}
