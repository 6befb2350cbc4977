import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { read } from '../../fixtures.js';

test('wrapped paragraphs keep their breaks, under their headings and lead-ins', async (context) => {
  const text = `Harbour Guide
=============

Opening hours

The harbour opens at six and closes at dusk, except in
December. It was built by the town of Oslo in the year
21. Nobody believes that.

It is free. Visitors must bring:
- a life jacket
- a permit from
  Oslo

Index
`;
  const lead = 'Harbour Guide: Opening hours: Visitors must bring';
  expect(await read(context, 'a.txt', `\ufeff${text.replaceAll('\n', '\r\n')}`)).toEqual([
    [6, 'Harbour Guide: Opening hours', text.split('\n').slice(5, 8).join('\n')],
    [10, 'Harbour Guide: Opening hours', 'It is free. Visitors must bring:'],
    [11, lead, 'a life jacket'],
    [12, lead, 'a permit from\nOslo'],
    [15, 'Harbour Guide', 'Index'],
  ]);
});

test('a sentence a line is a passage a line, and only "have (part)" loses its marker', async (context) => {
  const text = 'A skiff is a boat\nSloops have (part) masts.\nA yawl has (part) sails\nA (part) payment is due.\n';
  expect(await read(context, 'a.txt.gz', gzipSync(text))).toEqual([
    [1, undefined, 'A skiff is a boat'],
    [2, undefined, 'Sloops have masts.'],
    [3, undefined, 'A yawl has sails'],
    [4, undefined, 'A (part) payment is due.'],
  ]);
});

test.for([
  ['boats float\nanchors sink', ['boats float', 'anchors sink']],
  ['Boats float.\nAnchors sink.\n\nGulls fly.', ['Boats float.\nAnchors sink.', 'Gulls fly.']],
  ['A skiff is a boat\n\nGulls fly.', ['A skiff is a boat', 'Gulls fly.']],
  ['Boats\n\nGulls', ['Gulls']],
  [
    'The harbour was founded in 1921 by Captain Ada\nLund of Oslo.',
    ['The harbour was founded in 1921 by Captain Ada\nLund of Oslo.'],
  ],
])('finds the passages of %j', async ([text, passages], context) => {
  expect((await read(context, 'a.txt', text)).map((passage) => passage[2])).toEqual(passages);
});

test('endless wrapped text is cut between sentences, and none is lost', async (context) => {
  const text = 'The tide comes in and\ngoes out again, as\nit always has.\n'.repeat(1000).trim();
  const passages = await read(context, 'a.txt', text);
  expect(passages.slice(0, 2).map(([line]) => line)).toEqual([1, 202]);
  expect(passages.map((passage) => passage[2]).join('\n')).toBe(text);
});
