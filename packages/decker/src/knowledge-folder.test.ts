import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { batchTokens, encode } from '@adduce/encoders';
import { toTensors } from '@adduce/nn';
import { expect, test } from 'vitest';
import { emptyFolder } from '../../../tests/example.js';
import { expectClose } from '../../../tests/numeric.js';
import { dot, weighted } from '../../../tests/plain.js';
import { writeTinyEncoder } from '../../lka/src/fixtures/tiny.js';
import { encoder, GRAPH, PASSAGES } from './fixtures/small.js';
import { openKnowledge, writeKnowledge } from './index.js';
import { loadEmbedder } from './training.js';

async function statesOf(text) {
  return encode(
    encoder.params,
    encoder.config,
    toTensors(batchTokens([await encoder.tokenizer.encode(text)])),
  ).arraySync()[0];
}

test('an embedder pools and normalises as its files say', async (context) => {
  const folder = await writeTinyEncoder(emptyFolder(context), encoder);
  const embed = async () => (await (await loadEmbedder(folder)).embed(['the office is in oslo', 'oslo']))[1];
  const states = await statesOf('oslo');
  expectClose(
    await embed(),
    weighted(
      states,
      states.map(() => 1 / states.length),
    ),
  );

  const modules = ['Pooling', 'Normalize'].map((type) => ({
    path: type,
    type: `sentence_transformers.models.${type}`,
  }));
  const pool = (settings) => writeFileSync(join(folder, 'Pooling', 'config.json'), JSON.stringify(settings));
  writeFileSync(join(folder, 'modules.json'), JSON.stringify(modules));
  mkdirSync(join(folder, 'Pooling'));
  pool({ pooling_mode_cls_token: true, pooling_mode_mean_tokens: false });
  expectClose(
    await embed(),
    states[0].map((value) => value / Math.sqrt(dot(states[0], states[0]))),
  );
  pool({ pooling_mode_max_tokens: true });
  await expect(embed()).rejects.toThrow('not a sentence encoder');
});

test('a folder takes a graph and facts at different times, and remembers its encoder', async (context) => {
  const [folder, model] = [emptyFolder(context), await writeTinyEncoder(emptyFolder(context), encoder)];
  await writeKnowledge(folder, { passages: PASSAGES, encoder: model });
  expect(
    await writeKnowledge(folder, { graph: async () => GRAPH, passages: [{ text: 'Oslo.', source: 'b' }] }),
  ).toEqual({ added: 1, size: 2 });
  const { graph, index } = await openKnowledge(folder);
  expect(graph.names).toBe(GRAPH.names);
  expect(await index.search('xq', { method: 'dense' })).toHaveLength(2);
  await expect(writeKnowledge(folder, { passages: PASSAGES, encoder: 'other/encoder' })).rejects.toThrow(
    'was built with the encoder',
  );
});

test('a folder that holds other work is left alone', async (context) => {
  const folder = emptyFolder(context);
  writeFileSync(join(folder, 'thesis.txt'), 'Mine.');
  await expect(writeKnowledge(folder, { graph: async () => GRAPH })).rejects.toThrow('holds other files');
  await expect(openKnowledge(folder)).rejects.toThrow('holds no index');
  expect(readdirSync(folder)).toEqual(['thesis.txt']);
});

test('facts that fail to be indexed leave the graph in use', async (context) => {
  const folder = emptyFolder(context);
  await writeKnowledge(folder, { graph: async () => GRAPH });
  await expect(writeKnowledge(folder, { passages: [] })).rejects.toThrow('no text to index');
  expect(await openKnowledge(folder)).toMatchObject({ graph: { names: GRAPH.names }, index: undefined });
});
