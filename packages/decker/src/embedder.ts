import { readFile } from 'node:fs/promises';
import { batchTokens, encode, loadEncoder, modelFile } from '@adduce/encoders';
import { compile, DEFAULT_TARGET } from '@adduce/engine';
import type { Embedder } from '@adduce/facts';
import { runInBatches } from '@adduce/model-store';
import { maskedMean, type Tensors } from '@adduce/nn';
import { InputError } from '@adduce/verdict';
import * as tf from '@tensorflow/tfjs';
import { shorten } from './features.js';

const BATCH_SIZE = 16;

/**
 * A sentence encoder, from a folder or a hub name, with the pooling and normalisation that its sentence-transformers
 * files state. Without those it takes the mean state, as Contriever does.
 */
export async function loadEmbedder(name: string, target = DEFAULT_TARGET): Promise<Embedder> {
  const { config, params, tokenizer } = await loadEncoder(name);
  const { first, normalised, tokens = config.positions } = await readSettings(name);

  function embed(batch: Tensors): Tensors {
    const states = encode(params, config, batch);
    const pooled = first ? tf.squeeze(tf.slice(states, [0, 0, 0], [-1, 1, -1]), [1]) : maskedMean(states, batch.mask);
    return { vector: normalised ? tf.div(pooled, tf.sqrt(tf.sum(tf.square(pooled), 1, true))) : pooled };
  }
  const program = await compile(embed, batchTokens([]), target);
  const most = Math.min(tokens, config.positions);
  return {
    name,
    async embed(texts) {
      const inputs = await Promise.all(texts.map(async (text) => shorten(await tokenizer.encode(text), most)));
      const rows = await runInBatches(program, inputs, {
        size: BATCH_SIZE,
        length: ({ ids }) => ids.length,
        collate: batchTokens,
      });
      return rows.map(({ vector }) => vector as Float32Array);
    },
  };
}

async function readSettings(name: string): Promise<{ first: boolean; normalised: boolean; tokens?: number }> {
  async function json(file: string) {
    const path = await modelFile(name, file);
    return path && JSON.parse(await readFile(path, 'utf8'));
  }
  const modules: { path: string; type: string }[] = (await json('modules.json')) ?? [];
  const find = (type: string) => modules.find((module) => module.type.endsWith(`.${type}`));
  const pooling = find('Pooling') && (await json(`${find('Pooling')?.path}/config.json`));
  const modes = Object.keys(pooling ?? {}).filter((key) => key.startsWith('pooling_mode_') && pooling[key]);
  const mode =
    pooling?.pooling_mode ??
    (modes
      .join()
      .replace('pooling_mode_', '')
      .replace(/_tokens?$/, '') ||
      'mean');
  if (find('Dense') || !['mean', 'cls'].includes(mode))
    throw new InputError(
      `${name} is not a sentence encoder that takes the mean state or the first, with no further layers.`,
    );
  const tokens = (await json('sentence_bert_config.json'))?.max_seq_length;
  return { first: mode === 'cls', normalised: Boolean(find('Normalize')), tokens };
}
