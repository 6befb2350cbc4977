import { createTable, viewsOf } from '@adduce/tables';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readClaim } from '../reading/claim.js';
import { aggregate, calculate, count, streak } from './amounts.js';
import { allOf, hasSign, not, ranks, where } from './conditions.js';
import { combine, grouped, measureOf, stepOf } from './measures.js';
import { equals, negates, quantifies } from './statements.js';

const cell = fc.option(fc.integer({ min: 1, max: 9 }), { nil: undefined, freq: 8 });
const tables = fc
  .array(fc.tuple(fc.constantFrom('x', 'y'), cell, cell), { maxLength: 8 })
  .map((rows) => [['x', 4, 6], ...rows]);
const sum = (values) => values.reduce((total, value) => total + value, 0);
const forAll = (check) =>
  fc.assert(
    fc.property(tables, (rows) => {
      const [{ fields, data }] = viewsOf(createTable([['Group', 'A', 'B'], ...rows]));
      check(rows, { group: fields[0], a: measureOf(fields[1]), b: measureOf(fields[2]), all: where(data, allOf([])) });
    }),
    { seed: 1 },
  );

test('an average skips empty cells, and a sum with one is not known', () => {
  forAll((rows, { a, all }) => {
    const filled = rows.flatMap((row) => row[1] ?? []);
    expect(aggregate('average', a, all).value).toBeCloseTo(sum(filled) / filled.length);
    expect(aggregate('lowest', a, all).value).toBe(Math.min(...filled));
    expect(aggregate('total', a, all)).toMatchObject(
      filled.length === rows.length
        ? { value: sum(filled), lacks: undefined }
        : { lacks: expect.stringContaining('empty') },
    );
  });
});

test('operations nest, and a ratio of several rows is the ratio of their sums', () => {
  forAll((rows, { a, b, all, group }) => {
    const gaining = rows.filter((row) => row[2] > row[1]);
    const chosen = where(all.records, hasSign(combine('minus', b, a), 1));
    expect(calculate('over', count(chosen), count(all)).value).toBe(gaining.length / rows.length);
    const [from, to] = [1, 2].map((column) => sum(gaining.map((row) => row[column])));
    expect(aggregate('total', combine('growth', b, a), chosen).value).toBeCloseTo((100 * (to - from)) / from);
    expect(grouped(group, all.records, b).at(0)).toBe(sum(rows.filter((row) => row[0] === 'x').map((row) => row[2])));
  });
});

test('ranks and runs agree with sorting and counting', () => {
  forAll((rows, { a, all }) => {
    const second = rows.flatMap((row) => row[1] ?? []).sort()[1];
    expect(where(all.records, ranks(a, all.records, -1, 2)).records).toEqual(
      all.records.filter((at) => second && rows[at][1] === second),
    );
    let [run, longest] = [0, 0];
    for (const [at, row] of rows.entries()) {
      run = row[1] > rows[at - 1]?.[1] ? run + 1 : 0;
      longest = Math.max(longest, run);
    }
    expect(
      streak(
        where(all.records, hasSign(stepOf('minus', a, new Map(all.records.slice(1).map((at) => [at, at - 1]))), 1)),
        all.records,
      ).value,
    ).toBe(longest);
  });
});

test('"all" is "none fails", and is unsettled only where an empty cell could turn it', () => {
  forAll((rows, { a, b, all }) => {
    const gains = hasSign(combine('minus', b, a), 1);
    const expected = rows.some((row) => row[2] <= row[1]) ? false : rows.flat().includes(undefined) ? undefined : true;
    expect(quantifies('all', all, gains).holds).toBe(expected);
    expect(negates(quantifies('some', all, not(gains))).holds).toBe(expected);
  });
});

test.each([
  ['$62 million', [61.5e6, 62.4e6], [61.4e6, 62.6e6]],
  ['$62.0 million', [62.04e6], [62.1e6]],
  ['20', [20.4], [21, 24]],
  ['about 100', [95, 105], [94, 106]],
  ['nearly 100', [90, 99.9], [89, 100, 101]],
  ['just over 100', [100.1, 110], [100, 111]],
  ['more than 100', [100.1, 900], [100]],
  ['100 or more', [100], [99.9]],
  ['no more than 100', [100, 1], [100.1]],
])('%s', (text, agreeing, others) => {
  const [claimed] = readClaim(text, 0.05).numbers;
  const holds = (value) => equals({ name: 'it', value, scale: 1, cells: () => [] }, claimed).holds;
  expect([agreeing.filter(holds), others.filter(holds)]).toEqual([agreeing, []]);
});
