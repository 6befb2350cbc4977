import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { dequantise, paramsFromArrays, paramsToArrays, quantise, writeAtomically, writeSafetensors } from '@adduce/nn';
import { blankParams } from './blank.js';
import { isFrozen, parseConfig } from './config.js';
import type { LkaModel } from './create.js';
import type { LkaOptions } from './options.js';
import { bitsFor, FILES, FORMAT, readModel, VERSION } from './storage.js';

/** Writes a model's four files. With `quantised`, its trained matrices take 8 bits a value. */
export async function saveLka(
  { config, params, tokenizer }: LkaModel,
  folder: string,
  { quantised = false } = {},
): Promise<void> {
  const arrays = Object.entries(paramsToArrays(params));
  function part(frozen: boolean, rounded: boolean) {
    const own = Object.fromEntries(arrays.filter(([name]) => isFrozen(config, name) === frozen));
    return rounded ? quantise(own, bitsFor) : own;
  }
  await mkdir(folder, { recursive: true });
  await writeSafetensors(join(folder, FILES.base), part(true, quantised || config.quantisedBase));
  await writeSafetensors(join(folder, FILES.weights), part(false, quantised));
  await writeAtomically(join(folder, FILES.tokenizer), tokenizer.json);
  // Last, so that a folder is not a model until it is whole.
  await writeAtomically(
    join(folder, FILES.config),
    `${JSON.stringify({ format: FORMAT, version: VERSION, ...config }, null, 2)}\n`,
  );
}

/** `model` is a folder or a hub name; the bundled model where it is left out. */
export async function loadLka(model?: string, changes: Partial<LkaOptions> = {}): Promise<LkaModel> {
  const { source, config: json, weights, tokenizer } = await readModel(model);
  const config = parseConfig({ ...json, ...changes }, source);
  return { config, params: paramsFromArrays(blankParams(config), dequantise(weights)), tokenizer };
}
