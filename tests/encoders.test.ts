import { type Encoder, loadEncoder } from '@adduce/encoders';
import { beforeAll, describe, expect, it } from 'vitest';
import { largestErrors, readFixture, tokensOf } from '../packages/encoders/fixtures/compare.js';

describe.each([
  ['sentence-transformers/all-MiniLM-L6-v2', undefined],
  ['cross-encoder/nli-deberta-v3-xsmall', ['refuted', 'supported', 'unknown']],
])('%s, from the hub', (name, labels) => {
  const reference = readFixture(`${name.split('/')[1]}.json`);
  let encoder: Encoder;
  beforeAll(async () => {
    encoder = await loadEncoder(name);
  });

  it('tokenises as transformers does', async () => {
    const tokens = await Promise.all(reference.texts.map((texts) => tokensOf(encoder.tokenizer, texts)));
    expect(tokens).toEqual(reference.tokens);
  });

  it('keeps typed special tokens as text', async () => {
    const [open, close] = (await encoder.tokenizer.encode('')).ids;
    const { ids } = await encoder.tokenizer.encode('a [SEP] b [CLS]', '[PAD] c ［SEP］ [ＳＥＰ] [S\u0001EP]');
    expect(ids.filter((id) => [open, close, 0].includes(id))).toEqual([open, close, close]);
  });

  it('matches PyTorch in outputs and gradients, on a padded batch with a long input', async () => {
    expect(reference.tokens.at(-1).ids.length).toBeGreaterThan(160);
    expect(encoder.nli?.labels).toEqual(labels);
    for (const [what, error] of Object.entries(await largestErrors(encoder, reference))) {
      expect(error, what).toBeLessThan(1e-4);
    }
  });
});
