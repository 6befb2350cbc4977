import type { LayerNormParams, LinearParams, Random } from '@adduce/nn';
import * as tf from '@tensorflow/tfjs';
import { type EncoderConfig, isDeberta } from './config.js';
import type { Projection } from './projection.js';

export interface LayerParams {
  query: LinearParams;
  key: Projection;
  value: LinearParams;
  /** DeBERTa v1 projects positions with these; v3 uses `query` and `key`. */
  positionQuery?: LinearParams;
  positionKey?: Projection;
  output: LinearParams;
  attentionNorm: LayerNormParams;
  expand: LinearParams;
  contract: LinearParams;
  outputNorm: LayerNormParams;
}

export interface EncoderParams {
  embeddings: {
    words: tf.Tensor;
    positions?: tf.Tensor;
    types?: tf.Tensor;
    norm: LayerNormParams;
    relative?: { table: tf.Tensor; norm?: LayerNormParams };
  };
  layers: LayerParams[];
}

/** Gives the tensor that transformers knows by this name, in the layout of `inBertLayout`. */
export type TensorSource = (name: string, shape: number[]) => tf.Tensor;

export function linearFrom(take: TensorSource, name: string, inputs: number, outputs: number): LinearParams {
  return { weight: take(`${name}.weight`, [outputs, inputs]), bias: take(`${name}.bias`, [outputs]) };
}

export function encoderParamsFrom(take: TensorSource, config: EncoderConfig): EncoderParams {
  const { family, width, feedForward } = config;
  const relative = isDeberta(config);
  const table = (name: string, rows: number) => take(`${name}.weight`, [rows, width]);
  const norm = (name: string) => ({
    weight: take(`${name}.LayerNorm.weight`, [width]),
    bias: take(`${name}.LayerNorm.bias`, [width]),
  });

  function layer(name: string): LayerParams {
    const path = (role: string) => `${name}.attention.self.${role}${family === 'deberta-v3' ? '_proj' : ''}`;
    const biased = (role: string) => linearFrom(take, path(role), width, width);
    const unbiased = (role: string) => ({ weight: table(path(role), width) });
    return {
      query: biased('query'),
      key: family === 'deberta-v1' ? unbiased('key') : biased('key'),
      value: biased('value'),
      ...(family === 'deberta-v1' && { positionQuery: biased('pos_q_proj'), positionKey: unbiased('pos_proj') }),
      output: linearFrom(take, `${name}.attention.output.dense`, width, width),
      attentionNorm: norm(`${name}.attention.output`),
      expand: linearFrom(take, `${name}.intermediate.dense`, width, feedForward),
      contract: linearFrom(take, `${name}.output.dense`, feedForward, width),
      outputNorm: norm(`${name}.output`),
    };
  }

  return {
    embeddings: {
      words: table('embeddings.word_embeddings', config.vocabulary),
      positions: relative ? undefined : table('embeddings.position_embeddings', config.positions),
      types: config.tokenTypes ? table('embeddings.token_type_embeddings', config.tokenTypes) : undefined,
      norm: norm('embeddings'),
      relative: relative
        ? {
            table: table('encoder.rel_embeddings', 2 * config.buckets),
            norm: family === 'deberta-v3' ? norm('encoder') : undefined,
          }
        : undefined,
    },
    layers: Array.from({ length: config.layers }, (_, index) => layer(`encoder.layer.${index}`)),
  };
}

/** An untrained encoder. Without `random` its matrices are zero: a structure to load stored values into. */
export function initEncoder(config: EncoderConfig, random?: Random): EncoderParams {
  return encoderParamsFrom((name, shape) => {
    if (name.endsWith('LayerNorm.weight')) return tf.ones(shape);
    return random && shape.length === 2 ? tf.tidy(() => tf.mul(random.normal(shape), 0.02)) : tf.zeros(shape);
  }, config);
}
