import type { LayerNormParams, LinearParams, Random } from '@adduce/nn';
import * as tf from '@tensorflow/tfjs';
import type { EncoderConfig } from './config.js';

export interface LayerParams {
  query: LinearParams;
  key: LinearParams;
  value: LinearParams;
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
    relative?: { table: tf.Tensor; norm: LayerNormParams };
  };
  layers: LayerParams[];
}

/** Gives the tensor that transformers knows by this name. */
export type TensorSource = (name: string, shape: number[]) => tf.Tensor;

export function linearFrom(take: TensorSource, name: string, inputs: number, outputs: number): LinearParams {
  return { weight: take(`${name}.weight`, [outputs, inputs]), bias: take(`${name}.bias`, [outputs]) };
}

export function encoderParamsFrom(take: TensorSource, config: EncoderConfig): EncoderParams {
  const { width, feedForward } = config;
  const relative = config.family === 'deberta-v3';
  const table = (name: string, rows: number) => take(`${name}.weight`, [rows, width]);
  const norm = (name: string) => ({
    weight: take(`${name}.LayerNorm.weight`, [width]),
    bias: take(`${name}.LayerNorm.bias`, [width]),
  });

  function layer(name: string): LayerParams {
    const projection = (role: string) =>
      linearFrom(take, `${name}.attention.self.${role}${relative ? '_proj' : ''}`, width, width);
    return {
      query: projection('query'),
      key: projection('key'),
      value: projection('value'),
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
        ? { table: table('encoder.rel_embeddings', 2 * config.buckets), norm: norm('encoder') }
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
