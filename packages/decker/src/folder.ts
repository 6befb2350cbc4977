import { loadModel, type Method, type Model, saveModel } from '@adduce/model-store/training';
import { type DeckerConfig, deckerConfigSchema } from './config.js';
import { KIND } from './kind.js';
import { type DeckerParams, initDecker } from './model.js';
import type { DeckerOptions } from './options.js';

export type DeckerModel = Model<DeckerConfig, DeckerParams>;

export const DECKER: Method<DeckerConfig, DeckerParams> = { ...KIND, schema: deckerConfigSchema, init: initDecker };

/** With `quantised`, the trained matrices take 8 bits a value. */
export function saveDecker(model: DeckerModel, folder: string, options?: { quantised?: boolean }): Promise<void> {
  return saveModel(DECKER, model, folder, options);
}

/** `model` is a folder or a hub name; the bundled model where it is left out. */
export function loadDecker(model?: string, changes?: Partial<DeckerOptions>): Promise<DeckerModel> {
  return loadModel(DECKER, model, changes);
}
