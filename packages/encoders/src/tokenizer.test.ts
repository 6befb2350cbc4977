import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { fixture, readFixture, tokensOf } from '../fixtures/compare.js';
import { batchTokens, createTokenizer, loadEncoder, loadTokenizer } from './index.js';

describe.each([
  ['bert', ['[CLS]', '[SEP]', '[PAD]', '[MASK]']],
  ['contriever', ['[CLS]', '[SEP]', '[PAD]', '[MASK]']],
  ['roberta', ['<s>', '</s>', '<pad>', '<mask>']],
  ['deberta-v1', ['[CLS]', '[SEP]', '[PAD]', '[MASK]']],
  ['deberta-v3', ['[CLS]', '[SEP]', '[PAD]', '[MASK]', '［SEP］', '[ＣＬＳ]']],
])('%s', async (name, specials) => {
  const { tokenizer } = await loadEncoder(fixture(name));
  const reference = readFixture(`${name}/reference.json`);

  it('gives the ids, types and spans that transformers does, also from its stored form', async () => {
    for (const each of [tokenizer, createTokenizer(tokenizer.json)]) {
      expect(await Promise.all(reference.texts.map((texts) => tokensOf(each, texts)))).toEqual(reference.tokens);
    }
  });

  it('counts offsets as JavaScript does, in each text', async () => {
    const { offsets, segments } = await tokenizer.encode('🚢🚢 ships', '🚢 port');
    expect([0, 1].map((segment) => offsets[segments.lastIndexOf(segment)][1])).toEqual([10, 7]);
  });

  it('keeps typed special tokens as text', async () => {
    const { vocab } = JSON.parse(tokenizer.json).model;
    const idOf = (token) => (Array.isArray(vocab) ? vocab.findIndex(([piece]) => piece === token) : vocab[token]);
    const reserved = specials.map(idOf);
    const template = (await tokenizer.encode('a', 'a')).ids.filter((id) => reserved.includes(id));
    const parts = fc.array(fc.constantFrom(...specials, ' ', 'ship', '🚢', '[', '>'), { minLength: 1 });
    const text = parts.map((list) => list.join(''));
    const keepsTemplate = fc.asyncProperty(text, text, async (first, second) => {
      const { ids } = await tokenizer.encode(first, second);
      expect(ids.filter((id) => reserved.includes(id))).toEqual(template);
    });
    await fc.assert(keepsTemplate, { seed: 1, numRuns: 50 });
  });
});

it('neither truncates nor pads, whatever the file says', async () => {
  const json = readFixture('deberta-v3/tokenizer.json');
  const truncation = { direction: 'Right', max_length: 8, strategy: 'LongestFirst', stride: 0 };
  const padding = { strategy: { Fixed: 99 }, direction: 'Right', pad_id: 0, pad_type_id: 0, pad_token: '[PAD]' };
  const { texts, tokens } = readFixture('deberta-v3/reference.json');
  const { ids } = await createTokenizer(JSON.stringify({ ...json, truncation, padding })).encode(...texts[0]);
  expect(ids).toEqual(tokens[0].ids);
});

it('refuses a file that is no tokeniser', async () => {
  await expect(loadTokenizer(fixture('buckets.json'))).rejects.toThrow('is not a tokeniser');
});

it('pads a batch, and masks the padding', () => {
  const { ids, types, mask } = batchTokens([
    { ids: [7], types: [1] },
    { ids: [8, 9], types: [0, 1] },
  ]);
  expect([ids, types, mask].map(({ data }) => data.join(''))).toEqual(['7089', '1001', '1011']);
});
