import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { serialize } from 'node:v8';
import { gzipSync } from 'node:zlib';
import { afterAll, describe, expect, test } from 'vitest';
import {
  buildKnowledge,
  loadKnowledge,
  readConceptNet,
  readGraphFile,
  readTriples,
  readWordNet,
  saveKnowledge,
} from './index.js';

const folder = mkdtempSync(join(tmpdir(), 'adduce-knowledge-'));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

async function all(triples) {
  const lines = [];
  for await (const triple of triples) lines.push(Object.values(triple).join(' '));
  return lines;
}

describe('ConceptNet', () => {
  const line = (relation, from, to, weight = 1) =>
    `/a/[]\t/r/${relation}\t${from}\t${to}\t{"dataset": "/d", "weight": ${weight}}\n`;
  const assertions = [
    line('InstanceOf', '/c/en/oslo/n/wn/location', '/c/en/capital_city', 2.5),
    line('HasA', '/c/en/ship', '/c/en/keel'),
    line('IsA', '/c/no/skip', '/c/en/ship'),
    line('HasContext', '/c/en/keel', '/c/en/nautical'),
    line('IsA', '/c/en/ship', '/c/en/fish', -1),
  ].join('');

  test.each([
    ['plain.csv', assertions],
    ['zipped.csv.gz', gzipSync(assertions)],
    ['windows.csv', `${assertions}\n`.replaceAll('\n', '\r\n')],
  ])('%s gives the English edges, with merged relations', async (name, content) => {
    expect(await all(readConceptNet(file(name, content)))).toEqual(['oslo IsA capital_city 2.5', 'keel PartOf ship 1']);
  });

  test.each([
    ['bad.csv', `${assertions.repeat(400)}oops\n`, /Line 2001 of .* 1 of the 5/],
    ['short.csv', assertions.slice(0, 70), /Line 1 of .* no weight/],
    ['cut.csv.gz', gzipSync(assertions).subarray(0, -12), /at line \d: unexpected end of file/],
  ])('%s is refused, with the line', async (name, content, message) => {
    await expect(all(readConceptNet(file(name, content)))).rejects.toThrow(message);
  });
});

describe('a file of triples', () => {
  test.each([
    'Oslo\tin\tNorway\t0.5\nRiga, East\tin\tLatvia',
    '\ufeffFrom,Relation,To,Weight\r\nOslo,in,Norway,0.5\r\n,,,\r\n"Riga, East",in,Latvia,\r\n',
    'Note,To,Weight,From,Relation\rx,Norway,0.5,Oslo,in\r,Latvia,,"Riga, East",in\r',
    'Cities;;;\n\nsubject;predicate;object;weight\nOslo; in; Norway; 0,5\n# capitals\nRiga, East;in;Latvia\n',
  ])('is read from %j', async (text) => {
    expect(await all(readTriples(file('triples.csv', text)))).toEqual(['Oslo in Norway 0.5', 'Riga, East in Latvia 1']);
  });

  test.each([
    ['a,b,c\nd,e\n', 'Line 2 of'],
    ['a,b\nc,d,e\n', 'Line 1 of'],
    ['a,b,c\n"d,e,f\n', 'Line 2 of'],
    ['a;b;c;1,200\n', 'its weight, 1,200, is not a plain number'],
    ['from,relation,to\n', 'has no triples'],
    ['\n', 'has no triples'],
  ])('%j is refused', async (text, message) => {
    await expect(all(readTriples(file('triples.csv', text)))).rejects.toThrow(message);
  });
});

test('WordNet has its well-known edges', async () => {
  const edges = new Set(await all(readWordNet()));
  const known = [
    'whale IsA cetacean',
    'Oslo PartOf Norway',
    'bread MadeOf flour',
    'hot Antonym cold',
    'kill Causes die',
  ];
  expect(known.filter((edge) => !edges.has(edge))).toEqual([]);
});

test('a stored graph opens whole, or is refused by name', async () => {
  const knowledge = await buildKnowledge([{ from: '東京', relation: 'in', to: 'Japan', weight: 2 }]);
  const path = join(folder, 'graph.bin');
  await saveKnowledge(knowledge, path);
  expect(await loadKnowledge(path)).toEqual(knowledge);
  await expect(loadKnowledge(file('cut.bin', readFileSync(path).subarray(0, -5)))).rejects.toThrow('not a whole');
  const newer = serialize({ format: 'adduce-knowledge', version: 2 });
  await expect(loadKnowledge(file('newer.bin', newer))).rejects.toThrow('format version 2');
});

test('a graph file is known by its first line, whatever its name', async () => {
  const assertion = '\n/a/[]\t/r/IsA\t/c/en/cat\t/c/en/pet/n\t{"weight": 2}\n';
  expect(await all(readGraphFile(file('edges.tsv.gz', gzipSync(assertion))))).toEqual(['cat IsA pet 2']);
  expect(await all(readGraphFile(file('assertions.csv', 'cat,IsA,pet\n')))).toEqual(['cat IsA pet 1']);
});
