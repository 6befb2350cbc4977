import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parseNumber } from './numbers.js';

it.each([
  ['1,200.5', 1200.5],
  [' 07 ', 7],
  ['-$3', -3],
  ['$-3', -3],
  ['− 4', -4],
  ['+2', 2],
  ['(6.8)', -6.8],
  ['12%', 12],
  ['9 €', 9],
  ['3rd', 3],
  ['.25', 0.25],
  ['1e3', 1000],
  ['-0', 0],
])('reads %j as %d', (text, value) => {
  expect(parseNumber(text)).toBe(value);
});

it.each(['', '-', '3 - 1', '1,2', '1.2.3', '5 kg', '1.9M', '2024-05-06', '--3', '0x10', '1e999', 'Infinity'])(
  'finds no number in %j',
  (text) => {
    expect(parseNumber(text)).toBeUndefined();
  },
);

it('reads what Intl writes', () => {
  const format = new Intl.NumberFormat('en-US', { style: 'currency', currency: 'USD', currencySign: 'accounting' });
  fc.assert(
    fc.property(fc.integer(), (cents) => {
      expect(parseNumber(format.format(cents / 100))).toBe(cents / 100);
    }),
    { seed: 1 },
  );
});
