import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { modelFile } from '@adduce/encoders/hub';
import { loadTokenizer, type Tokenizer } from '@adduce/encoders/tokenizer';
import { type Arrays, dequantise, readSafetensors } from '@adduce/nn/arrays';
import { InputError } from '@adduce/verdict';
import { EXTRA, FILES, type ModelFiles, type ModelKind } from './layout.js';

/** A model as it lies on disk: the configuration not yet checked, and the weights perhaps quantised. */
export interface StoredModel {
  source: string;
  config: object;
  weights: Arrays;
  extras: Arrays;
  tokenizer: Tokenizer;
}

/** `model` is a folder or a hub name; the bundled model where it is left out. */
export async function readModel(kind: ModelKind, model?: string): Promise<StoredModel> {
  const source = model ?? 'The bundled model';
  async function pathOf(part: keyof ModelFiles): Promise<string> {
    const path = model === undefined ? kind.bundled[part] : await modelFile(model, FILES[part]);
    if (path && existsSync(path)) return path;
    throw new InputError(`${source} holds no ${kind.name} model: it has no ${FILES[part]}.`);
  }

  const config = await readConfig(kind, await pathOf('config'));
  const [base, weights, tokenizer] = [await pathOf('base'), await pathOf('weights'), await pathOf('tokenizer')];
  const parts = await Promise.all([readSafetensors(base), readSafetensors(weights), loadTokenizer(tokenizer)]);
  const extra = Object.entries(parts[1].arrays).filter(([name]) => name.startsWith(EXTRA));
  const extras = dequantise(Object.fromEntries(extra.map(([name, array]) => [name.slice(EXTRA.length), array])));
  return { source, config, extras, weights: { ...parts[0].arrays, ...parts[1].arrays }, tokenizer: parts[2] };
}

export async function readConfig(kind: ModelKind, path: string): Promise<object> {
  const json = await readFile(path, 'utf8')
    .then(JSON.parse)
    .catch(() => undefined);
  const { format, version, ...config } = json ?? {};
  if (format !== kind.format) throw new InputError(`${path} is not the configuration of an adduce ${kind.name} model.`);
  if (version !== kind.version)
    throw new InputError(`${path} has format version ${version}, and this release reads version ${kind.version}.`);
  return config;
}
