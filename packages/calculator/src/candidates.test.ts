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
  ['Holt has the most staff in the East.', shops, 'For the highest Staff among East, Shop is Holt', true],
  ['Bath has 9 staff.', shops, 'Staff for Bath is not known', undefined],
  ['Visits totalled 3,600 in Q1 2024.', months, 'Total Visits for Q1 2024 is 3,600', true],
  ['Visits totalled 1,000 in 2023.', months, 'Visits for 2023 is not known', undefined],
  ['Visits rose for two months in a row.', months, 'run of a rise in Visits is 2', true],
  [
    'Visits rose from 1,100 in January to 1,300 in February.',
    months,
    'is 1,100; the claim says 1,100. Visits for',
    true,
  ],
  ["Holt's sales rose 15% to £900k in 2024.", shops, 'for Holt is £920,000; the claim says £900k. The change', false],
  ['Visits first passed 1,150 in March 2024.', months, 'first with Visits passed 1,150, Month is Feb 2024', false],
  ['Visits never reached 1,250.', months, '1 of the 4 match Visits 1,250; the claim denies', false],
  ['Visits rose 10% in December 2023.', months, 'growth in Visits for December 2023 is not known', undefined],
  ['The two largest shops sold £2.24m in 2024.', shops, 'the 2 highest Sales 2024 (£k) is £2,240,000', true],
  ["Holt's turnover was £920k in 2024.", shops, 'Sales 2024 (£k) for Holt is £920,000', true],
  ['Holt sold £920k in 2025.', shops, 'Sales 2024 (£k) for Holt is £920,000', undefined],
  ['The newest shop had the highest sales in 2024.', shops, 'For the highest Opened, Sales 2024 (£k) is 1,320', true],
  [
    'Calls rose by 20 from week 9 to week 10.',
    tableOf('Week|Calls\nW09|50\nW10|70'),
    'W10 − Calls for W09 is 20',
    true,
  ],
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

test.each([
  ['Holt has 12 staff because of tourism, unlike Ely.', 'because of tourism'],
  ['Holt sold 15% more because of its staff.', 'because of its staff'],
  ['A new car park drove sales at Holt.', 'A new car park'],
  ['Sales fell in the East because of Ely.', undefined],
  ['Bath is responsible for half of sales.', undefined],
])('the cause that %j gives, outside the table, is %j', (claim, cause) => {
  expect(readingsOf(claim, shops).cause).toBe(cause);
});

test.each([
  ['about 900', 920, true],
  ['about 900', 950, false],
  ['about 88', 90, true],
  ['about 88', 91, false],
  ['nearly 1,000', 920, true],
  ['nearly 900', 920, false],
])('%s against %d is %s', (figure, value, holds) => {
  const table = tableOf(`Shop|Staff|Town\nHolt|${value}|Ely`);
  const { candidates } = readingsOf(`Holt has ${figure} staff.`, table).whole;
  expect(candidates.find(({ outline }) => outline === 'value field Staff').holds).toBe(holds);
});

test('a word that only shares a root with one that compares gives no direction', () => {
  const { candidates } = readingsOf('Holt has fewer staff in its business than Ely.', shops).whole;
  expect(candidates.find(({ outline }) => outline === 'order value field Staff').explain().claimed).toBe('lower');
});

test('shuffled rows give the same readings, where no order is claimed', () => {
  const [header, ...rows] = SHOPS.split('\n');
  const read = (lines) =>
    readingsOf(
      'The East has more staff than 10, and Bath sold the most in 2024.',
      tableOf([header, ...lines].join('\n')),
    )
      .splits[0].parts.flatMap(({ candidates }) => candidates.map(({ outline, holds }) => `${outline} ${holds}`))
      .sort();
  const property = fc.property(fc.shuffledSubarray(rows, { minLength: rows.length }), (order) => {
    expect(read(order)).toEqual(read(rows));
  });
  fc.assert(property, { seed: 1, numRuns: 5 });
});

test.each([
  ['Ely sold £500 million.', 'Shop|Town|Sold\nEly|x|£500', 'value field Sold', false],
  ['Ely sold over £1m.', 'Shop|Town|Sold\nEly|x|£500', 'value field Sold', false],
  ['Ely sold $12.6 million.', 'Shop|Town|Sold\nEly|x|$12.6', 'value field Sold', true],
  ['Ely sold 1850 units.', 'Shop|Town|Units\nEly|x|900', 'value field Units', false],
  ['Net income was 8 in 2024.', 'Year|Net income\n2023|(5)\n2024|(8)', 'value field Net income', false],
  ['Sales rose every month.', 'Month|Sales\nMar|10\nFeb|20\nJan|30', 'all step minus the change in Sales', false],
  ['Sales rose every month.', 'Month|Sales\nNov|10\nDec|20\nJan|30', 'all step minus the change in Sales', true],
  ['Sales rose every week.', 'Week|Sales\nW10|3\nW8|1\nW11|4\nW9|2', 'all step minus the change in Sales', true],
  [
    'Sales rose 15% year on year in 2023.',
    'Year|Sales\n2019|100\n2023|115',
    'value step growth the growth in Sales',
    undefined,
  ],
  ['South had the highest sales.', 'Area|Sales\nNorth|9\nNorth|\nSouth|1\nSouth|2', 'top group field Sales', undefined],
])('%s, of %j, by %s, is %s', (claim, table, outline, holds) => {
  const { candidates } = readingsOf(claim, tableOf(table)).whole;
  expect(candidates.find((each) => each.outline === outline)).toHaveProperty('holds', holds);
});

test('a claim that is too long to read still gives its figures and its cause', () => {
  expect(readingsOf(`${'Holt '.repeat(40)}sold 5 thanks to luck.`, shops)).toMatchObject({
    figures: ['5'],
    cause: 'thanks to luck',
  });
});
