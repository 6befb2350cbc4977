import fc from 'fast-check';
import { expect, it } from 'vitest';
import { withDecimalPoints } from './decimals.js';

const rewrite = (grid, delimiter = ';') =>
  withDecimalPoints(
    grid.map((cells, index) => ({ number: index + 2, cells })),
    delimiter,
  ).map((row) => row.cells);

it('writes German and French numbers as English does', () => {
  fc.assert(
    fc.property(fc.integer(), fc.constantFrom('de', 'fr'), (cents, locale) => {
      const format = (language) => (cents / 100).toLocaleString(language, { minimumFractionDigits: 2 });
      expect(rewrite([[`${format(locale)} €`]])).toEqual([[`${format('en')} €`]]);
    }),
    { seed: 1 },
  );
});

it('settles a number that could be either by its column, then by the table', () => {
  expect(
    rewrite([
      ['1,150', '1,150'],
      ['2,5', '2.5'],
    ]),
  ).toEqual([
    ['1.150', '1,150'],
    ['2.5', '2.5'],
  ]);
  expect(rewrite([['1.150', '2,5']])).toEqual([['1,150', '2.5']]);
});

it('refuses one with no lead in a semicolon file, and takes it as English elsewhere', () => {
  expect(() => rewrite([['1,150']])).toThrow('Row 2 has "1,150", which could mean 1150 or 1.1500');
  expect(rewrite([['1,150']], '\t')).toEqual([['1,150']]);
});

it('leaves dates, lists and prose alone', () => {
  const grid = [
    ['01.02.2024', '1,2', 'rooms 1,2', '[4,5]'],
    ['03.04.2024', '1,2,3', 'none', ''],
  ];
  expect(rewrite(grid)).toEqual(grid);
  expect(rewrite([['1,2', '0.5']], ',')).toEqual([['1,2', '0.5']]);
});

it('lets no stray comma rescale the figures of a comma-separated file', () => {
  const refusal = 'which could mean 1200 or 1.2000';
  expect(() => rewrite([['1,2', '1,200']], ',')).toThrow(refusal);
  expect(() => rewrite([['1,200'], ['12,500'], ['1,20']], ',')).toThrow(refusal);
  expect(rewrite([['1,200'], ['2,5'], ['3,25']], ',')).toEqual([['1.200'], ['2.5'], ['3.25']]);
});

it('reads spaces between thousands, and full-width digits', () => {
  expect(rewrite([['1\u00a0200', '€12 500', "3'000.5", '１２５０．５', '2024 100', 'Flat 1 200']], ',')).toEqual([
    ['1,200', '€12,500', '3,000.5', '1250.5', '2024 100', 'Flat 1 200'],
  ]);
});
