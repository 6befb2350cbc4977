import { InputError } from '@adduce/verdict';
import { z } from 'zod';

const count = z.int().positive();

export const encoderConfigSchema = z.strictObject({
  family: z.enum(['bert', 'deberta-v3']),
  vocabulary: count,
  width: count,
  layers: count,
  heads: count,
  feedForward: count,
  /** The longest input, in tokens. */
  positions: count,
  tokenTypes: z.int().nonnegative(),
  /** DeBERTa's number of relative positions on each side; far ones share a bucket. */
  buckets: z.int().nonnegative(),
  epsilon: z.number().positive(),
});

export type EncoderConfig = z.infer<typeof encoderConfigSchema>;

const common = z.object({
  vocab_size: count,
  hidden_size: count,
  num_hidden_layers: count,
  num_attention_heads: count,
  intermediate_size: count,
  max_position_embeddings: count,
  type_vocab_size: z.int().nonnegative(),
  layer_norm_eps: z.number().default(1e-12),
  hidden_act: z.literal('gelu'),
});

// Settings that would change the computation are pinned, so that another variant is refused and not misread.
const transformersSchema = z.discriminatedUnion('model_type', [
  common.extend({ model_type: z.literal('bert'), position_embedding_type: z.literal('absolute').optional() }),
  common.extend({
    model_type: z.literal('deberta-v2'),
    position_buckets: count,
    max_relative_positions: z.literal(-1).optional(),
    relative_attention: z.literal(true),
    share_att_key: z.literal(true),
    position_biased_input: z.literal(false),
    norm_rel_ebd: z.literal('layer_norm'),
    pos_att_type: z.unknown().refine((types) => /c2p/.test(String(types)) && /p2c/.test(String(types))),
    conv_kernel_size: z.literal(0).optional(),
  }),
]);

/** Reads the `config.json` that Hugging Face's transformers writes. */
export function fromTransformersConfig(json: unknown, source: string): EncoderConfig {
  const { data, error } = transformersSchema.safeParse(json);
  if (error) {
    const key = String(error.issues[0].path[0]);
    const value = JSON.stringify((json as Record<string, unknown>)?.[key]) ?? 'missing';
    throw new InputError(`${source} is not a BERT or DeBERTa v3 encoder: its ${key} is ${value}.`);
  }
  return {
    family: data.model_type === 'bert' ? 'bert' : 'deberta-v3',
    vocabulary: data.vocab_size,
    width: data.hidden_size,
    layers: data.num_hidden_layers,
    heads: data.num_attention_heads,
    feedForward: data.intermediate_size,
    positions: data.max_position_embeddings,
    tokenTypes: data.type_vocab_size,
    buckets: data.model_type === 'bert' ? 0 : data.position_buckets,
    epsilon: data.layer_norm_eps,
  };
}
