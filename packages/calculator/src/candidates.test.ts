import { createTable } from '@adduce/tables';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readingsOf } from './index.js';

const tableOf = (text) => createTable(text.split('\n').map((line) => line.split('|')));
const SHOPS = `Shop|Region|Opened|Staff|Sales 2023 (£k)|Sales 2024 (£k)
Holt|East|14 Mar 2011|12|800|920
Ely|East|28 Mar 2011|8|640|608
Bath|West|20 Sep 2019||1,100|1,320
Total|||20|2,540|2,848`;
const shops = tableOf(SHOPS);
const months = tableOf('Month|Visits\nDec 2023|1.0k\nJan 2024|1.1k\nFeb 2024|1.3k\nMar 2024|1.2k');

test.each([
  ['Holt has 12 staff.', shops, 'Staff for Holt is 12', true],
  ["Holt's sales grew by 15% in 2024.", shops, 'from Sales 2023 (£k) to Sales 2024 (£k)) for Holt is 15%', true],
  ["Ely's sales rose by £32,000 in 2024.", shops, '(Sales 2024 (£k) − Sales 2023 (£k)) for Ely is -£32,000', false],
  ['The East sold about £1.5m in total in 2024.', shops, 'Total Sales 2024 (£k) for East is £1,528,000', true],
  ['Bath made nearly half of 2024 sales.', shops, '÷ total Sales 2024 (£k) is 0.4635', true],
  ['Ely opened two weeks after Holt.', shops, 'Opened for Ely − Opened for Holt is 14 days', true],
  ['Ely had the highest sales in 2023.', shops, 'highest Sales 2023 (£k), Shop is Bath', false],
  ['Bath has 9 staff.', shops, 'Staff for Bath is not known', undefined],
  ['Visits totalled 3,600 in Q1 2024.', months, 'Total Visits for Q1 2024 is 3,600', true],
  ['Visits totalled 1,000 in 2023.', months, 'Visits for 2023 is not known', undefined],
  ['Visits rose for two months in a row.', months, 'run of the change in Visits above 0 is 2', true],
])('%s has the right reading among its candidates', (claim, table, text, holds) => {
  const found = readingsOf(claim, table).whole.candidates.filter((each) => each.explain().text.includes(text));
  expect(found.map((each) => each.holds)).toContain(holds);
});

test('a reading gives its cells, and the words that it leaves unexplained', () => {
  const [first] = readingsOf('Holt has 12 staff because of tourism.', shops).whole.candidates.filter(
    ({ outline }) => outline === 'value field Staff',
  );
  expect(first.explain()).toMatchObject({
    computed: 12,
    claimed: 12,
    cells: [
      { row: 0, column: 3 },
      { row: 0, column: 0 },
    ],
  });
  expect(first.unexplained).toEqual(['tourism']);
});

test('no reading of a whole claim leaves a number out, and its parts are read apart', () => {
  const { whole, splits } = readingsOf('Holt has 12 staff, but Ely has 77.', shops);
  expect(whole.candidates.filter(({ unexplained }) => unexplained.includes('77'))).toEqual([]);
  expect(splits[0].parts.map(({ text }) => text)).toEqual(['Holt has 12 staff', 'Ely has 77']);
});

test('the ranker is told the same of a true number as of a near miss', () => {
  const [truth, miss] = ['920', '930'].map((sales) =>
    readingsOf(`Holt sold £${sales}k in 2024.`, shops).whole.candidates.find(
      ({ outline }) => outline === 'value field Sales 2024 (£k)',
    ),
  );
  expect([truth.holds, miss.holds]).toEqual([true, false]);
  expect(miss.features).toEqual(truth.features);
});

test('any words give readings that can be explained, with cells inside the table', () => {
  const word = fc.constantFrom(
    ...'Holt Ely East sales staff 2024 March 12 5% half not all more than and , the highest second average rose Q1 constructor'.split(
      ' ',
    ),
  );
  const property = fc.property(
    fc.array(word, { maxLength: 12, size: 'max' }),
    fc.constantFrom(shops, months),
    (words, table) => {
      const { whole, splits } = readingsOf(words.join(' '), table);
      for (const candidate of [whole, ...splits.flatMap(({ parts }) => parts)].flatMap(
        ({ candidates }) => candidates,
      )) {
        const { text, cells } = candidate.explain();
        expect(text).not.toMatch(/undefined|NaN/);
        expect(cells.every(({ row, column }) => table.rows[row]?.[column] !== undefined)).toBe(true);
        expect(candidate.holds === undefined).toBe(candidate.lacks !== undefined);
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 60 });
});
