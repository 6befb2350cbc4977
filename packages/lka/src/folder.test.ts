import { readFileSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadEncoder } from '@adduce/encoders';
import { mapParams, paramsToArrays, readSafetensors } from '@adduce/nn';
import { InputError } from '@adduce/verdict';
import * as tf from '@tensorflow/tfjs';
import { expect, test } from 'vitest';
import { emptyFolder } from '../../../tests/example.js';
import { expectAllClose } from '../../../tests/numeric.js';
import { COMPACT, NARROW } from './fixtures/examples.js';
import { tinyEncoder, writeTinyEncoder } from './fixtures/tiny.js';
import { loadVerifier } from './index.js';
import { createLka, lkaTask, loadLka, saveLka } from './training.js';

const compact = createLka(tinyEncoder(), COMPACT);
const bytes = (folder, file) => readFileSync(join(folder, file), 'base64');

async function saved(context, model, options) {
  const folder = emptyFolder(context);
  await saveLka(model, folder, options);
  return folder;
}

test('the tiny encoder opens from its folder', async (context) => {
  const [loaded, made] = [await loadEncoder(await writeTinyEncoder(emptyFolder(context))), tinyEncoder()];
  expect([loaded.config, loaded.nli.labels]).toEqual([made.config, made.nli.labels]);
  expectAllClose(paramsToArrays([loaded.params, loaded.nli]), paramsToArrays([made.params, made.nli]), 0);
});

test.for([
  ['as published', createLka(tinyEncoder(NARROW))],
  ['compact', compact],
])('a model comes back exactly: %s', async ([, model], context) => {
  const { config, params, tokenizer } = await loadLka(await saved(context, model));
  expect([config, tokenizer.json]).toEqual([model.config, model.tokenizer.json]);
  expectAllClose(paramsToArrays(params), paramsToArrays(model.params), 0);
});

test('a quantised model is near the original, in under a third of the bytes, with 4-bit embeddings', async (context) => {
  const [whole, small] = [await saved(context, compact), await saved(context, compact, { quantised: true })];
  expectAllClose(paramsToArrays((await loadLka(small)).params), paramsToArrays(compact.params), 4e-3);
  const size = (folder) => statSync(join(folder, 'model.safetensors')).size;
  expect(size(small)).toBeLessThan(size(whole) / 3);
  expect((await readSafetensors(join(small, 'base.safetensors'))).arrays).toHaveProperty([
    'encoder.embeddings.words:q4',
  ]);
});

test('loading, training and saving again leave the base file as it was, byte for byte', async (context) => {
  const first = await saved(context, compact, { quantised: true });
  const model = await loadLka(first);
  const params = mapParams(model.params, (tensor, name) =>
    lkaTask(model).rateOf(name) ? tf.add(tensor, 0.1) : tensor,
  );
  const [same, trained] = [
    await saved(context, model, { quantised: true }),
    await saved(context, { ...model, params }),
  ];
  expect(
    [same, trained].map((folder) => bytes(folder, 'base.safetensors') === bytes(first, 'base.safetensors')),
  ).toEqual([true, true]);
  expect(
    [same, trained].map((folder) => bytes(folder, 'model.safetensors') === bytes(first, 'model.safetensors')),
  ).toEqual([true, false]);
});

const configure = (changes) => (folder) => {
  const path = join(folder, 'config.json');
  writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, 'utf8')), ...changes }));
};
const small = createLka(tinyEncoder({ ...NARROW, layers: 1 }), { steps: 0 });

test.for([
  ['no configuration', (folder) => rmSync(join(folder, 'config.json')), 'holds no LKA model: it has no config.json'],
  ['no weights', (folder) => rmSync(join(folder, 'model.safetensors')), 'it has no model.safetensors'],
  ['truncated weights', (folder) => truncateSync(join(folder, 'model.safetensors'), 9000), 'cut short'],
  ['a broken tokeniser', (folder) => writeFileSync(join(folder, 'tokenizer.json'), '{'), 'tokenizer.json'],
  ['a broken configuration', (folder) => writeFileSync(join(folder, 'config.json'), '{'), 'not the configuration'],
  ['a bare encoder', (folder) => writeTinyEncoder(folder), 'not the configuration of an adduce LKA model'],
  ['a newer format', configure({ version: 99 }), 'format version 99'],
  ['a wrong value', configure({ steps: -1 }), 'steps'],
  ['weights that lack a part', configure({ steps: 1 }), 'The weights lack '],
  ['weights of another shape', configure({ pooling: false }), 'classifier.hidden.weight has the shape'],
])('a folder with %s is refused in one sentence', async ([, damage, cause], context) => {
  const folder = await saved(context, small);
  await damage(folder);
  for (const load of [() => loadLka(folder), () => loadVerifier({ model: folder })]) {
    const error = await load().catch((error) => error);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toContain(cause);
    expect(error.message).not.toContain('\n');
  }
});
