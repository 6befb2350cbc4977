import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { buildIndex, type FactIndex, openIndex } from './index.js';

const root = mkdtempSync(join(tmpdir(), 'adduce-facts-'));
afterAll(() => rmSync(root, { recursive: true }));

async function indexOf(name, passages, options) {
  await buildIndex(join(root, name), passages, options);
  return openIndex(join(root, name), options);
}

describe('against brute force', () => {
  const vocabulary = Array.from({ length: 40 }, (_, i) => `w${i}x`);
  const word = fc.tuple(fc.nat(39), fc.nat(39)).map((pair) => vocabulary[Math.min(...pair)]);
  const text = fc.array(word, { minLength: 3, maxLength: 30, size: 'max' }).map((all) => `${all.join(' ')}.`);
  const passages = fc
    .sample(fc.record({ text, title: word }), { seed: 1, numRuns: 300, unbiased: true })
    .map((passage, i) => ({ ...passage, source: 'a', line: i + 1 }));
  const queries = fc.sample(fc.uniqueArray(word, { minLength: 1, maxLength: 5 }), { seed: 2, numRuns: 30 });
  const tokens = (text) => text.match(/\w+/g);

  // The vectors differ in length, so that ranking by cosine or by distance would fail.
  const vectorOf = (text) =>
    Float32Array.from({ length: 8 }, (_, d) =>
      tokens(text).reduce((sum, token) => sum + Math.sin((vocabulary.indexOf(token) + 1) * (d + 1.3)), 0),
    );
  const embedder = { name: 'sines', embed: async (texts) => texts.map(vectorOf) };
  let index: FactIndex;
  beforeAll(async () => {
    index = await indexOf('random', passages, { embedder });
  });

  function bm25(query) {
    const documents = passages.map(({ title, text }) => [title, title, ...tokens(text)]);
    const mean = documents.flat().length / documents.length;
    const idfs = query.map((term) => {
      const holders = documents.filter((document) => document.includes(term)).length;
      return Math.log(1 + (documents.length - holders + 0.5) / (holders + 0.5));
    });
    return documents.map((document) =>
      query.reduce((sum, term, i) => {
        const tf = document.filter((token) => token === term).length;
        return sum + (idfs[i] * tf * 2.2) / (tf + 1.2 * (0.25 + (0.75 * document.length) / mean));
      }, 0),
    );
  }

  function dots(query) {
    const vector = vectorOf(query.join(' '));
    return passages.map(({ title, text }) =>
      vectorOf(`${title} ${text}`).reduce((sum, x, d) => sum + x * vector[d], 0),
    );
  }

  test.each([
    ['lexical', bm25],
    ['dense', dots],
  ])('%s search gives the best scores', async (method, score) => {
    for (const query of queries) {
      const scores = score(query);
      const best = scores.toSorted((a, b) => b - a).slice(0, 5);
      const found = await index.search(query.join(' '), { method });
      expect(found.map(({ line }) => scores[line - 1])).toEqual(best.map((value) => expect.closeTo(value, 3)));
    }
  });

  test('both fuses the two rankings', async () => {
    const query = 'w3x w17x w25x';
    const scores = passages.map(() => 0);
    for (const method of ['lexical', 'dense']) {
      const found = await index.search(query, { method, count: 50 });
      for (const [rank, { line }] of found.entries()) scores[line - 1] += 1 / (61 + rank);
    }
    const fused = await index.search(query, { method: 'both' });
    expect(fused.map(({ line }) => scores[line - 1])).toEqual(scores.toSorted((a, b) => b - a).slice(0, 5));
  });
});

describe('a small encyclopedia', () => {
  const articles = [
    ['Otter', 'Otters were swimming in a river.'],
    ['Otter', 'They eat fish.'],
    ['Sea otter', 'It floats.'],
    ['River', 'A river flows to the sea.'],
    ['Marlboro (cigarette)', 'A brand.'],
    ['Mercury (element)', 'A metal.'],
    ['Mercury (planet)', 'It orbits.'],
    ['University', 'A school.'],
    ['Universe', 'Everything.'],
    ['It', 'A novel.'],
    ['The Who', 'A band.'],
    ["O'Neill Café", 'It opened in the US.'],
    ...Array.from({ length: 30 }, (_, i) => [`Smith (${i})`, 'A person by a river.']),
  ].map(([title, text], i) => ({ title, text, source: "it's.tsv", line: i + 1 }));
  const untitled = { text: 'Badgers dig.', source: 'b.pdf', page: 3 };
  let index: FactIndex;
  beforeAll(async () => {
    index = await indexOf('small', [...articles, untitled]);
  });
  const named = async (query, count) => (await index.introduce(query, count)).map(({ title }) => title);

  test('matches stems, without accents, and gives passages back as they came', async () => {
    expect(await index.search('swims')).toStrictEqual([articles[0]]);
    expect(await index.search('CAFE')).toStrictEqual([articles[11]]);
    expect(await index.search('a badger', { count: 2 ** 40 })).toStrictEqual([untitled]);
  });

  test.each(['', '?!', 'the of', 'they were', 'zebra', 'badgr', '\ud800'])('finds nothing for %j', async (query) => {
    expect(await index.search(query)).toEqual([]);
    expect(await index.introduce(query)).toEqual([]);
  });

  test.each(['"dig badgers"', '-badgers', 'zebra AND badgers', "body:badgers') --", '{"badgers": (*'])(
    'reads %s as plain text',
    async (query) => {
      expect(await index.search(query)).toEqual([untitled]);
      expect(await index.introduce(query)).toEqual([]);
    },
  );

  test('introduces a document by its first passage', async () => {
    expect(await index.introduce('Do otters eat fish?')).toEqual([articles[0]]);
    expect(await named('Smith', 100)).toHaveLength(30);
  });

  test.each([
    ['Marlboro is sold here.', ['Marlboro (cigarette)']],
    ['Sea otters float.', ['Sea otter']],
    ['An otter at sea.', ['Otter']],
    ['A river has otters.', ['River', 'Otter']],
    ['Marlboro, rivers and sea otters', ['Sea otter', 'Marlboro (cigarette)']],
    ['Mercury is a planet.', ['Mercury (planet)', 'Mercury (element)']],
    ['Mercury is in the river.', ['Mercury (element)', 'River']],
    ['The universe is big.', ['Universe', 'University']],
    ["It was The Who at O'Neill Cafe.", ["O'Neill Café", 'The Who']],
  ])('"%s" names %j', async (query, titles) => {
    expect(await named(query)).toEqual(titles);
  });

  test('refuses bad options', async () => {
    expect(await index.search('otter', { count: 0 })).toEqual([]);
    await expect(index.search('otter', { count: -1 })).rejects.toThrow('whole number');
    await expect(index.introduce('otter', 1.5)).rejects.toThrow('whole number');
    await expect(index.search('otter', { method: 'fuzzy' })).rejects.toThrow('not lexical, dense or both');
    await expect(index.search('otter', { method: 'dense' })).rejects.toThrow('only lexical search works');
  });
});
