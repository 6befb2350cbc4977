import { createTable, flattenTable } from '@adduce/tables';
import { words } from '@adduce/text';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { findKeypoints } from './find.js';

const slices = (text, ranges) => ranges.map(({ start, end }) => text.slice(start, end));

it('finds shared words by stem and numbers by value', () => {
  const flat = flattenTable(createTable([{ Team: 'The Herons', Wins: 5, Crowd: '1200' }]), { style: 'labelled' });
  const claim = 'The Heron side won five times, and 1,200 came.';
  const found = findKeypoints(claim, flat);
  expect(slices(claim, found.claim)).toEqual(['Heron', 'won', 'five', '1,200']);
  expect(slices(flat.text, found.table)).toEqual(['Herons', 'Wins', '5', '1200']);
});

it('ignores words outside spans', () => {
  const flat = { text: 'row oak', spans: [{ start: 4, end: 7, role: 'cell', group: 1 }] };
  expect(findKeypoints('oak row', flat)).toEqual({ claim: [{ start: 0, end: 3 }], table: [{ start: 4, end: 7 }] });
});

it('agrees with comparing every pair of words', () => {
  const word = fc.constantFrom('oak', 'Oaks', 'the', 'is', 'two', '2', 'elm,', '😀', 'constructor');
  const text = fc.array(word, { minLength: 1, maxLength: 5 }).map((list) => list.join(' '));
  const shared = (a, b) =>
    words(a).flatMap(({ key, stop, start, end }) =>
      !stop && words(b).some((w) => w.key === key) ? { start, end } : [],
    );
  fc.assert(
    fc.property(text, text, text, (claim, header, cell) => {
      const flat = flattenTable(createTable([[header], [cell]]), { style: 'labelled' });
      expect(findKeypoints(claim, flat)).toEqual({ claim: shared(claim, flat.text), table: shared(flat.text, claim) });
    }),
    { seed: 1 },
  );
});
