import { loadModel, type Method, type Model, saveModel } from '@adduce/model-store/training';
import { type LkaConfig, lkaConfigSchema } from './config.js';
import { KIND } from './kind.js';
import { initLka, type LkaParams } from './model.js';
import type { LkaOptions } from './options.js';

export type LkaModel = Model<LkaConfig, LkaParams>;

export const LKA: Method<LkaConfig, LkaParams> = { ...KIND, schema: lkaConfigSchema, init: initLka };

/** With `quantised`, the trained matrices take 8 bits a value. */
export function saveLka(model: LkaModel, folder: string, options?: { quantised?: boolean }): Promise<void> {
  return saveModel(LKA, model, folder, options);
}

/** `model` is a folder or a hub name; the bundled model where it is left out. */
export function loadLka(model?: string, changes?: Partial<LkaOptions>): Promise<LkaModel> {
  return loadModel(LKA, model, changes);
}
