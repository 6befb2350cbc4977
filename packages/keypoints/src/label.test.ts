import { createTable } from '@adduce/tables';
import { expect, it } from 'vitest';
import { labelKeypoints } from './label.js';

const table = createTable({
  caption: 'Winter league',
  header: ['Team', 'Wins'],
  rows: [
    ['Otters', 2],
    ['Grey Herons', 5],
  ],
});

it("gives the claim's keypoints and the places that hold them", () => {
  const found = labelKeypoints('The Herons won five in the league', table);
  expect(found.claim.map((word) => word.text)).toEqual(['Herons', 'won', 'five', 'league']);
  expect(found.table).toMatchObject([
    { role: 'caption', text: 'Winter league' },
    { role: 'header', column: 1, text: 'Wins' },
    { role: 'cell', row: 1, column: 0, words: [{ text: 'Herons', start: 5, end: 11 }] },
    { role: 'cell', row: 1, column: 1, text: '5' },
  ]);
});

it('gives nothing when nothing is shared', () => {
  expect(labelKeypoints('It rained', table)).toEqual({ claim: [], table: [] });
});
