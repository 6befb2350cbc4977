import type { Bits } from '@adduce/nn/arrays';

export const FILES = {
  config: 'config.json',
  tokenizer: 'tokenizer.json',
  /** The frozen weights. They stand apart so that models can share them, and retraining leaves them alone. */
  base: 'base.safetensors',
  weights: 'model.safetensors',
};

export type ModelFiles = Record<keyof typeof FILES, string>;

/** One method's models. */
export interface ModelKind {
  /** For messages. */
  name: string;
  /** These two are written into each configuration, and checked when it is read. */
  format: string;
  version: number;
  /** The model that is read when none is named. */
  bundled: ModelFiles;
}

/** Every model keeps its encoder's parameters under `encoder`. */
export const WORDS = 'encoder.embeddings.words';

/** What the names of a model's extras start with, in its weights' file. */
export const EXTRA = 'extra.';

export function bitsFor(name: string): Bits | undefined {
  if (name === WORDS) return 4;
  return name.startsWith('encoder.embeddings.') ? undefined : 8;
}
