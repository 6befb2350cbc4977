import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { InputError } from '@adduce/verdict';
import { afterAll, describe, expect, test } from 'vitest';
import { buildIndex, indexEncoder, openIndex } from './index.js';

const root = mkdtempSync(join(tmpdir(), 'adduce-facts-'));
afterAll(() => rmSync(root, { recursive: true }));

const fresh = () => mkdtempSync(join(root, 'index #'));
const notes = (source, count, word = 'otter') =>
  Array.from({ length: count }, (_, i) => ({ text: `An ${word} numbered ${i}.`, source, line: i + 1 }));

function counting(name = 'toy') {
  const embedder = {
    name,
    texts: 0,
    async embed(texts) {
      embedder.texts += texts.length;
      return texts.map((text) => Float32Array.of(text.length, 1));
    },
  };
  return embedder;
}

async function matches(folder, query) {
  const index = await openIndex(folder);
  const found = await index.search(query, { count: index.size });
  index.close();
  return found.length;
}

async function stopAt(stage, folder, passages, embedder) {
  const controller = new AbortController();
  const onProgress = (progress) => progress.stage === stage && controller.abort(new Error('stopped'));
  const building = buildIndex(folder, passages, { embedder, onProgress, signal: controller.signal });
  await expect(building).rejects.toThrow('stopped');
}

describe('adding', () => {
  test('keeps other sources, and replaces one that comes again', async () => {
    const folder = join(fresh(), 'new', 'deep');
    await buildIndex(folder, notes("o'a", 3));
    expect(await buildIndex(folder, notes('b', 2, 'ibis'))).toEqual({ added: 2, size: 5 });
    expect(await buildIndex(folder, notes("o'a", 1, 'eel'))).toEqual({ added: 1, size: 3 });
    expect(await Promise.all(['otter', 'ibis', 'eel'].map((word) => matches(folder, word)))).toEqual([0, 2, 1]);
    expect(await indexEncoder(folder)).toBeUndefined();
  });

  test('replaces a source once, even if it spans batches', async () => {
    const folder = fresh();
    const passages = [...notes('a', 1100), ...notes('b', 1000), ...notes('a', 5)];
    for (const _ of [1, 2]) expect((await buildIndex(folder, passages, { embedder: counting() })).size).toBe(2105);
  });

  test('keeps the published version, however old', async () => {
    const folder = fresh();
    await buildIndex(folder, notes('a', 3), { embedder: counting() });
    // Every 20 commits Lance deletes the versions that are older than this setting.
    const versions = join(folder, 'passages.lance', '_versions');
    for (const path of readdirSync(versions).map((name) => join(versions, name))) {
      writeFileSync(path, readFileSync(path, 'latin1').replaceAll('14days', '0001ms'), 'latin1');
    }
    await stopAt('indexing', folder, notes('b', 20_000), counting());
    expect(await matches(folder, 'otter')).toBe(3);
  });

  test('leaves an open index as it was', async () => {
    const folder = fresh();
    await buildIndex(folder, notes('a', 3));
    const index = await openIndex(folder);
    await buildIndex(folder, notes('a', 1, 'eel'));
    expect(await index.search('otter')).toHaveLength(3);
  });
});

describe('an interrupted build', () => {
  test('resumes after a kill, and embeds only the rest', async () => {
    const folder = fresh();
    const script = `
      import { readFileSync } from 'node:fs';
      import { buildIndex } from ${JSON.stringify(new URL('./build.ts', import.meta.url))};
      let seen = 0;
      async function embed(texts) {
        if ((seen += texts.length) > 2200) process.kill(process.pid, 'SIGKILL');
        return texts.map((text) => Float32Array.of(text.length, 1));
      }
      await buildIndex(process.argv[1], JSON.parse(readFileSync(0)), { embedder: { name: 'toy', embed } });`;
    const passages = notes('a', 2500);
    const child = spawnSync(process.execPath, ['--import', 'tsx', '--input-type=module', '-e', script, folder], {
      input: JSON.stringify(passages),
    });
    expect(child.signal, String(child.stderr)).toBe('SIGKILL');
    await expect(openIndex(folder)).rejects.toThrow('unfinished');

    const embedder = counting();
    expect(await buildIndex(folder, passages, { embedder })).toEqual({ added: 2500, size: 2500 });
    expect(embedder.texts).toBe(2500 - 2048);
    expect(await indexEncoder(folder)).toBe('toy');
  });

  test('is hidden from readers, and leaves no trace in a different build', async () => {
    const folder = fresh();
    await buildIndex(folder, notes('a', 3));
    await stopAt('indexing', folder, notes('a', 9, 'eel'));
    expect([await matches(folder, 'otter'), await matches(folder, 'eel')]).toEqual([3, 0]);
    await buildIndex(folder, notes('b', 1, 'ibis'));
    expect([await matches(folder, 'otter'), await matches(folder, 'eel')]).toEqual([3, 0]);
  });

  test('redoes only the batches from the first that changed', async () => {
    const folder = fresh();
    await stopAt('indexing', folder, notes('a', 2100), counting());
    const embedder = counting();
    expect((await buildIndex(folder, notes('a', 1030), { embedder })).size).toBe(1030);
    expect(embedder.texts).toBe(6);
  });

  test("does not reuse another encoder's vectors", async () => {
    const folder = fresh();
    await stopAt('storing', folder, notes('a', 4), counting());
    const embedder = counting('other');
    expect((await buildIndex(folder, notes('a', 4), { embedder })).size).toBe(4);
    expect(embedder.texts).toBe(4);
  });

  test('recovers when the table is ahead of the manifest', async () => {
    const folder = fresh();
    await buildIndex(folder, notes('a', 3));
    await stopAt('indexing', folder, notes('b', 2));
    const manifest = readFileSync(join(folder, 'facts.json'));
    await buildIndex(folder, notes('b', 2));
    writeFileSync(join(folder, 'facts.json'), manifest);
    expect(await matches(folder, 'otter')).toBe(3);
    await buildIndex(folder, notes('b', 2));
    expect(await matches(folder, 'otter')).toBe(5);
  });
});

describe('refuses', () => {
  async function refusal(promise, message) {
    await expect(promise).rejects.toThrow(message);
    await expect(promise).rejects.toBeInstanceOf(InputError);
  }

  test('a folder that holds other things, a file, and no text', async () => {
    const folder = fresh();
    writeFileSync(join(folder, 'thesis.txt'), '');
    await refusal(buildIndex(folder, notes('a', 1)), 'holds other things, such as "thesis.txt"');
    await refusal(buildIndex(join(folder, 'thesis.txt'), notes('a', 1)), 'it is a file');
    await refusal(openIndex(folder), 'There is no index');
    expect(readdirSync(folder)).toEqual(['thesis.txt']);
    await refusal(buildIndex(fresh(), []), 'no text');
  });

  test('another encoder, or none', async () => {
    const folder = fresh();
    await buildIndex(folder, notes('a', 1), { embedder: counting() });
    await refusal(buildIndex(folder, notes('b', 1), { embedder: counting('other') }), 'built with the encoder "toy"');
    await refusal(buildIndex(folder, notes('b', 1)), 'was given no encoder');
    await refusal(openIndex(folder, { embedder: counting('other') }), 'was given the encoder "other"');
    await refusal((await openIndex(folder)).search('otter', { method: 'both' }), 'needs the encoder "toy"');
  });

  test.each([
    [[[1]], '1 vectors for 2 texts'],
    [[[1], [1, 2]], 'a vector of 2 numbers'],
    [[[1], [Number.NaN]], 'not finite'],
  ])('the vectors %j', async (vectors, message) => {
    const embedder = { name: 'bad', embed: async () => vectors.map((vector) => Float32Array.from(vector)) };
    await refusal(buildIndex(fresh(), notes('a', 2), { embedder }), message);
  });

  test.each([
    ['{"format":"adduce-facts","version":2}', 'format version 2'],
    ['{"format":', 'not the manifest'],
  ])('the manifest %s', async (json, message) => {
    const folder = fresh();
    writeFileSync(join(folder, 'facts.json'), json);
    await refusal(openIndex(folder), message);
    await refusal(buildIndex(folder, notes('a', 1)), message);
  });

  test('an index that has lost its table', async () => {
    const folder = fresh();
    await buildIndex(folder, notes('a', 1));
    rmSync(join(folder, 'passages.lance'), { recursive: true });
    await refusal(openIndex(folder), 'damaged');
  });

  test('a second build at the same time', async () => {
    const folder = fresh();
    async function* passages() {
      await refusal(buildIndex(folder, notes('b', 1)), 'Another build');
      yield* notes('a', 1);
    }
    await buildIndex(folder, passages());
    writeFileSync(join(folder, 'build.lock'), String(process.ppid));
    await refusal(buildIndex(folder, notes('b', 1)), 'Another build');
  });
});
