import type { EncoderConfig } from '@adduce/encoders';
import { dequantise, paramsFromArrays, paramsToArrays, quantise } from '@adduce/nn';
import { InputError } from '@adduce/verdict';
import { z } from 'zod';
import { bitsFor } from './layout.js';

/** The options for a model's base: the part of its encoder that training leaves alone. */
export const baseOptions = {
  frozenEmbeddings: z.boolean().default(false),
  frozenLayers: z.int().nonnegative().default(0),
  /** Rounds the frozen weights, before training, to the bits that they are stored in. */
  quantisedBase: z.boolean().default(false),
};

export type BaseConfig = z.output<z.ZodObject<typeof baseOptions>> & { encoder: EncoderConfig };

export function isFrozen({ frozenEmbeddings, frozenLayers }: BaseConfig, name: string): boolean {
  const [part, group, index] = name.split('.');
  return part === 'encoder' && (group === 'embeddings' ? frozenEmbeddings : Number(index) < frozenLayers);
}

/** A new model's parameters, with its base as it will be stored. */
export function settleBase<Params>(params: Params, config: BaseConfig): Params {
  const { frozenLayers, quantisedBase, encoder } = config;
  if (frozenLayers > encoder.layers)
    throw new InputError(`Cannot freeze ${frozenLayers} layers of an encoder that has ${encoder.layers}.`);
  if (!quantisedBase) return params;
  const rounded = quantise(paramsToArrays(params), (name) => (isFrozen(config, name) ? bitsFor(name) : undefined));
  return paramsFromArrays(params, dequantise(rounded));
}
