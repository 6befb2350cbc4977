import { InputError } from '@adduce/verdict';
import { z } from 'zod';

const count = z.int().positive();

export const encoderConfigSchema = z.strictObject({
  family: z.enum(['bert', 'roberta', 'deberta-v1', 'deberta-v3']),
  vocabulary: count,
  width: count,
  layers: count,
  heads: count,
  feedForward: count,
  /** The longest input, in tokens. */
  positions: count,
  tokenTypes: z.int().nonnegative(),
  /** DeBERTa's number of relative positions on each side. In v3, far ones share a bucket. */
  buckets: z.int().nonnegative(),
  epsilon: z.number().positive(),
});

export type EncoderConfig = z.infer<typeof encoderConfigSchema>;

/** RoBERTa counts positions from after its padding token, which is 1. */
export const ROBERTA_FIRST_POSITION = 2;

// Defaults are those of transformers. Settings that would change the computation are pinned, so that another variant
// is refused and not misread.
const bert = z.object({
  vocab_size: count.default(30_522),
  hidden_size: count.default(768),
  num_hidden_layers: count.default(12),
  num_attention_heads: count.default(12),
  intermediate_size: count.default(3072),
  max_position_embeddings: count.default(512),
  type_vocab_size: z.int().nonnegative().default(2),
  layer_norm_eps: z.number().positive().default(1e-12),
  hidden_act: z.literal('gelu').optional(),
  position_embedding_type: z.literal('absolute').optional(),
  is_decoder: z.literal(false).optional(),
});

const deberta = bert.extend({
  vocab_size: count.default(50_265),
  type_vocab_size: z.int().nonnegative().default(0),
  layer_norm_eps: z.number().positive().default(1e-7),
  max_relative_positions: z.literal(-1).optional(),
  relative_attention: z.literal(true),
  position_biased_input: z.literal(false),
  pos_att_type: z.unknown().refine((types) => /^(c2p *[|,] *p2c|p2c *[|,] *c2p)$/i.test(String(types))),
  talking_head: z.literal(false).optional(),
});

const transformersSchema = z
  .discriminatedUnion('model_type', [
    bert.extend({ model_type: z.literal('bert') }),
    bert.extend({
      model_type: z.literal('roberta'),
      vocab_size: count.default(50_265),
      pad_token_id: z.literal(ROBERTA_FIRST_POSITION - 1).optional(),
    }),
    deberta.extend({ model_type: z.literal('deberta'), max_relative_positions: z.int().default(-1) }),
    deberta.extend({
      model_type: z.literal('deberta-v2'),
      vocab_size: count.default(128_100),
      hidden_size: count.default(1536),
      num_hidden_layers: count.default(24),
      num_attention_heads: count.default(24),
      intermediate_size: count.default(6144),
      position_buckets: count,
      share_att_key: z.literal(true),
      norm_rel_ebd: z.literal('layer_norm'),
      conv_kernel_size: z.literal(0).optional(),
    }),
  ])
  .refine((data) => data.hidden_size % data.num_attention_heads === 0, { path: ['num_attention_heads'] });

/** Reads the `config.json` that Hugging Face's transformers writes. */
export function fromTransformersConfig(json: unknown, source: string): EncoderConfig {
  const { data, error } = transformersSchema.safeParse(json);
  if (error) {
    const key = String(error.issues[0].path[0] ?? 'model_type');
    const value = JSON.stringify((json as Record<string, unknown>)?.[key]) ?? 'missing';
    throw new InputError(`${source} is not a BERT, RoBERTa, DeBERTa v1 or DeBERTa v3 encoder: its ${key} is ${value}.`);
  }
  const positions = data.max_position_embeddings;
  const config: EncoderConfig = {
    family: 'bert',
    vocabulary: data.vocab_size,
    width: data.hidden_size,
    layers: data.num_hidden_layers,
    heads: data.num_attention_heads,
    feedForward: data.intermediate_size,
    positions,
    tokenTypes: data.type_vocab_size,
    buckets: 0,
    epsilon: data.layer_norm_eps,
  };
  switch (data.model_type) {
    case 'bert':
      return config;
    case 'roberta':
      return { ...config, family: 'roberta', positions: positions - ROBERTA_FIRST_POSITION };
    case 'deberta': {
      const reach = data.max_relative_positions;
      return { ...config, family: 'deberta-v1', buckets: reach > 0 ? reach : positions };
    }
    case 'deberta-v2':
      return { ...config, family: 'deberta-v3', buckets: data.position_buckets };
  }
}

export function isDeberta({ family }: EncoderConfig): boolean {
  return family === 'deberta-v1' || family === 'deberta-v3';
}
