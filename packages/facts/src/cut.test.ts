import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cutPassages } from './cut.js';

async function cut(passages) {
  const pieces = [];
  for await (const piece of cutPassages(passages)) pieces.push(piece);
  return pieces;
}

const sentence = (length) => `Go${' on'.repeat(length - 1)}.`;
const lengths = (pieces) => pieces.map(({ text }) => text.split(/\s+/).length);
const row = (text, line, rest) => ({ text, title: 'Otter', source: 'a.tsv', line, ...rest });

test('cuts at sentence ends, and counts lines', async () => {
  const text = `${sentence(60)}\n${sentence(30)}\n\n${sentence(20)}`;
  expect(await cut([row(text, 7, { page: 2 })])).toEqual([
    row(`${sentence(60)}\n${sentence(30)}`, 7, { page: 2 }),
    row(sentence(20), 10, { page: 2 }),
  ]);
});

test('cuts an endless sentence by words, and invents no line', async () => {
  const pieces = await cut([{ text: sentence(250), source: 'a' }]);
  expect(lengths(pieces)).toEqual([100, 100, 50]);
  expect(pieces.some((piece) => 'line' in piece)).toBe(false);
});

test('leaves short passages as they are, and drops blank ones', async () => {
  const rows = [row('Otters need vitamin C.', 1), row('they swim.', 2), row('They "play."', 3), row('They dive', 4)];
  expect(await cut([...rows, row(' \n', 5)])).toEqual(rows);
});

test.each(['They eat', 'They met Dr.'])('mends a sentence broken after "%s"', async (half) => {
  const pieces = await cut([row(`${sentence(97)} ${half}`, 2), row(`Fish daily. ${sentence(9)}`, 3)]);
  expect(pieces).toEqual([row(sentence(97), 2), row(`${half}\nFish daily. ${sentence(9)}`, 2)]);
});

test.each([
  ['title', {}, { title: 'Seal' }],
  ['source', {}, { source: 'b.tsv' }],
  ['line', {}, { line: 3 }],
  ['page', { page: 1 }, { page: 2 }],
  ['lack of a title', { title: undefined }, { title: undefined }],
])('keeps rows apart for their %s', async (_, first, second) => {
  const rows = [row(`${sentence(90)} They eat`, 1, first), row('fish.', 2, second)];
  expect(await cut(rows)).toEqual(rows);
});

test('keeps every word, in order, on its line and under its title', async () => {
  const gap = fc.constantFrom(...Array(30).fill(' '), '\n', '\r\n', '\n\n', ' \n ', '\t');
  const gaps = (stops) => fc.array(fc.tuple(fc.constantFrom(...stops), gap), { maxLength: 260, size: 'max' });
  const rows = fc.record({
    marks: fc.oneof(gaps(['']), gaps([...Array(20).fill(''), '.', '?"', ','])),
    title: fc.constantFrom('A', 'A', 'A', 'B', undefined),
    lead: fc.constantFrom('', '', '\n', ' '),
    trim: fc.boolean(),
    skip: fc.constantFrom(1, 1, 1, 2),
  });
  const located = (passages) =>
    passages.flatMap(({ text, title, line }) =>
      text.split('\n').flatMap((part, i) => (part.match(/\S+/g) ?? []).map((word) => `${title} ${line + i} ${word}`)),
    );
  const property = fc.asyncProperty(fc.array(rows, { maxLength: 6 }), async (drawn) => {
    let next = 1;
    const passages = drawn.map(({ marks, title, lead, trim, skip }) => {
      const full = lead + marks.map(([stop, gap], i) => `W${i}${stop}${gap}`).join('');
      const passage = { text: trim ? full.trimEnd() : full, title, source: 'a', line: next };
      next += passage.text.split('\n').length - 1 + skip;
      return passage;
    });
    const pieces = await cut(passages);
    expect(located(pieces)).toEqual(located(passages));
    for (const { text } of pieces) expect(text.match(/\S+/g).length).toBeLessThanOrEqual(100);
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

test('keeps the items of a list apart, though they have no full stops', async () => {
  const rows = [row('Contract signed', 1), row('Invoice sent', 2)];
  expect(await cut(rows)).toEqual(rows);
});
