import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { modelFile } from '@adduce/encoders/hub';
import { loadTokenizer, type Tokenizer } from '@adduce/encoders/tokenizer';
import { modelFiles } from '@adduce/models';
import { type Arrays, type Bits, readSafetensors } from '@adduce/nn/arrays';
import { InputError } from '@adduce/verdict';

export const FORMAT = 'adduce-lka';
export const VERSION = 1;

export const FILES = {
  config: 'config.json',
  tokenizer: 'tokenizer.json',
  /** The frozen weights. They stand apart so that models can share them, and retraining leaves them alone. */
  base: 'base.safetensors',
  weights: 'model.safetensors',
};

export type ModelFiles = Record<keyof typeof FILES, string>;

/** A model as it lies on disk: the configuration not yet checked, and the weights perhaps quantised. */
export interface StoredModel {
  source: string;
  config: object;
  weights: Arrays;
  tokenizer: Tokenizer;
}

export function bitsFor(name: string): Bits | undefined {
  if (name === 'encoder.embeddings.words') return 4;
  return name.startsWith('encoder.embeddings.') ? undefined : 8;
}

/** `model` is a folder or a hub name; the bundled model where it is left out. */
export async function readModel(model?: string): Promise<StoredModel> {
  const source = model ?? 'The bundled model';
  async function pathOf(part: keyof ModelFiles): Promise<string> {
    const path = model === undefined ? modelFiles.lka[part] : await modelFile(model, FILES[part]);
    if (!path || !existsSync(path)) throw new InputError(`${source} holds no LKA model: it has no ${FILES[part]}.`);
    return path;
  }

  const config = await readConfig(await pathOf('config'));
  const [base, weights, tokenizer] = [await pathOf('base'), await pathOf('weights'), await pathOf('tokenizer')];
  const parts = await Promise.all([readSafetensors(base), readSafetensors(weights), loadTokenizer(tokenizer)]);
  return { source, config, weights: { ...parts[0].arrays, ...parts[1].arrays }, tokenizer: parts[2] };
}

export async function readConfig(path: string): Promise<object> {
  const json = await readFile(path, 'utf8')
    .then(JSON.parse)
    .catch(() => undefined);
  const { format, version, ...config } = json ?? {};
  if (format !== FORMAT) throw new InputError(`${path} is not the configuration of an adduce LKA model.`);
  if (version !== VERSION)
    throw new InputError(`${path} has format version ${version}, and this release reads version ${VERSION}.`);
  return config;
}
