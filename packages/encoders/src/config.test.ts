import { expect, it } from 'vitest';
import { fromTransformersConfig } from './config.js';

const large = { hidden_size: 1024, num_hidden_layers: 24, num_attention_heads: 16, intermediate_size: 4096 };
const relative = { ...large, relative_attention: true, position_biased_input: false, max_relative_positions: -1 };
const v1 = { ...relative, model_type: 'deberta', pos_att_type: 'c2p|p2c' };
const v3 = {
  ...relative,
  model_type: 'deberta-v2',
  pos_att_type: 'p2c|c2p',
  position_buckets: 256,
  share_att_key: true,
  norm_rel_ebd: 'layer_norm',
};

it.each([
  [{ model_type: 'bert' }, { vocabulary: 30_522, width: 768, layers: 12, tokenTypes: 2, epsilon: 1e-12 }],
  [
    { model_type: 'roberta', max_position_embeddings: 514 },
    { family: 'roberta', vocabulary: 50_265, positions: 512 },
  ],
  [v1, { family: 'deberta-v1', vocabulary: 50_265, width: 1024, buckets: 512, tokenTypes: 0, epsilon: 1e-7 }],
  [v3, { family: 'deberta-v3', vocabulary: 128_100, positions: 512, buckets: 256, tokenTypes: 0, epsilon: 1e-7 }],
])('fills in the defaults of transformers (%#)', (json, expected) => {
  expect(fromTransformersConfig(json, 'model')).toMatchObject(expected);
});

it.each([
  [{ model_type: 'gpt2' }, 'model_type is "gpt2"'],
  [null, 'model_type is missing'],
  [{ model_type: 'bert', hidden_act: 'relu' }, 'hidden_act is "relu"'],
  [{ model_type: 'bert', is_decoder: true }, 'is_decoder is true'],
  [{ model_type: 'bert', num_attention_heads: 7 }, 'num_attention_heads is 7'],
  [{ model_type: 'roberta', pad_token_id: 0 }, 'pad_token_id is 0'],
  [{ ...v1, position_biased_input: undefined }, 'position_biased_input is missing'],
  [{ ...v1, pos_att_type: ['c2p'] }, 'pos_att_type is ["c2p"]'],
  [{ ...v1, talking_head: true }, 'talking_head is true'],
  [{ ...v3, conv_kernel_size: 3 }, 'conv_kernel_size is 3'],
])('refuses a variant that computes otherwise (%#)', (json, cause) => {
  expect(() => fromTransformersConfig(json, 'model')).toThrow(`encoder: its ${cause}.`);
});
