import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { writeAtomically } from '@adduce/files';
import { dequantise, paramsFromArrays, paramsToArrays, quantise, writeSafetensors } from '@adduce/nn';
import { type BaseConfig, isFrozen } from './base.js';
import { bitsFor, EXTRA, FILES, type ModelKind } from './layout.js';
import { blankParams, type Method, type Model, parseConfig } from './method.js';
import { readModel } from './read.js';

/** Writes a model's four files. With `quantised`, its trained matrices take 8 bits a value. */
export async function saveModel(
  { format, version }: ModelKind,
  { config, params, tokenizer, extras = {} }: Model<BaseConfig, unknown>,
  folder: string,
  { quantised = false } = {},
): Promise<void> {
  const arrays = [
    ...Object.entries(paramsToArrays(params)),
    ...Object.entries(extras).map(([name, array]) => [EXTRA + name, array] as const),
  ];
  function part(frozen: boolean, rounded: boolean) {
    const own = Object.fromEntries(arrays.filter(([name]) => isFrozen(config, name) === frozen));
    return rounded ? quantise(own, bitsFor) : own;
  }
  await mkdir(folder, { recursive: true });
  await writeSafetensors(join(folder, FILES.base), part(true, quantised || config.quantisedBase));
  await writeSafetensors(join(folder, FILES.weights), part(false, quantised));
  await writeAtomically(join(folder, FILES.tokenizer), tokenizer.json);
  // Last, so that a folder is not a model until it is whole.
  await writeAtomically(join(folder, FILES.config), `${JSON.stringify({ format, version, ...config }, null, 2)}\n`);
}

/** Reads a model into tensors, with `changes` to its configuration. */
export async function loadModel<Config extends BaseConfig, Params>(
  method: Method<Config, Params>,
  model?: string,
  changes: object = {},
): Promise<Model<Config, Params>> {
  const { source, config: json, weights, tokenizer, extras } = await readModel(method, model);
  const config = parseConfig(method, { ...json, ...changes }, source);
  return { config, params: paramsFromArrays(blankParams(method, config), dequantise(weights)), tokenizer, extras };
}
