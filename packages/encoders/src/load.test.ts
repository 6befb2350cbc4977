import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { paramsToArrays, readSafetensors, writeSafetensors } from '@adduce/nn';
import { InputError } from '@adduce/verdict';
import { afterAll, expect, it } from 'vitest';
import { fixture, readFixture } from '../fixtures/compare.js';
import { loadEncoder } from './load.js';

const root = mkdtempSync(join(tmpdir(), 'adduce-encoders-'));
afterAll(() => rmSync(root, { recursive: true }));

/** A copy of a model, with some files replaced, or removed where they are null. */
function altered(model, files) {
  const folder = mkdtempSync(join(root, 'model-'));
  cpSync(fixture(model), folder, { recursive: true });
  for (const [name, content] of Object.entries(files)) {
    if (content === null) rmSync(join(folder, name));
    else writeFileSync(join(folder, name), content);
  }
  return folder;
}

const configWith = (model, changes) => ({
  'config.json': JSON.stringify({ ...readFixture(`${model}/config.json`), ...changes }),
});

it('gives the verdict of each NLI logit, where there is such a head', async () => {
  expect((await loadEncoder(fixture('deberta-v1'))).nli.labels).toEqual(['refuted', 'unknown', 'supported']);
  const sentiment = configWith('deberta-v3', { id2label: { 0: 'bad', 1: 'fair', 2: 'good' } });
  expect((await loadEncoder(altered('deberta-v3', sentiment))).nli).toBeUndefined();
});

it('reads the names of the first BERTs', async () => {
  const folder = altered('bert', {});
  const { arrays } = await readSafetensors(join(folder, 'model.safetensors'));
  const old = (name) => name.replace('Norm.weight', 'Norm.gamma').replace('Norm.bias', 'Norm.beta');
  const renamed = Object.fromEntries(Object.entries(arrays).map(([name, array]) => [old(name), array]));
  await writeSafetensors(join(folder, 'model.safetensors'), renamed);
  const weightsOf = async (model) => paramsToArrays((await loadEncoder(model)).params);
  expect(await weightsOf(folder)).toEqual(await weightsOf(fixture('bert')));
});

it.each([
  ['bert', { 'config.json': null }, /holds no encoder: it has no config.json/],
  ['bert', { 'config.json': '{' }, /config.json is not JSON/],
  ['bert', configWith('bert', { model_type: 't5' }), /is not a BERT, .* its model_type is "t5"/],
  ['bert', configWith('bert', { num_hidden_layers: 3 }), /weights lack encoder.layer.2/],
  ['bert', configWith('bert', { intermediate_size: 5 }), /has the shape \[12,8\], where the model needs \[5,8\]/],
  ['bert', { 'model.safetensors': null }, /no model.safetensors or pytorch_model.bin/],
  ['bert', { 'vocab.txt': null }, /no tokenizer.json or vocab.txt/],
  ['bert', { 'vocab.txt': '[UNK]\nship\n' }, /lacks the token \[CLS\]/],
  ['roberta', { 'merges.txt': null }, /no tokenizer.json or merges.txt/],
  ['roberta', { 'merges.txt': 'unseen pieces\n' }, /do not make a tokeniser/],
  ['deberta-v3', { 'tokenizer.json': null }, /no tokenizer.json/],
])('says what is wrong with a folder (%#)', async (model, files, message) => {
  const error = await loadEncoder(altered(model, files)).catch((error) => error);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
});
