import fc from 'fast-check';
import { expect, test } from 'vitest';
import { quantities } from './index.js';

test.each([
  ['$3,410', 3410, 1, '$'],
  ['12.4k', 12_400, 100, undefined],
  ['-£1.15m', -1_150_000, 10_000, '£'],
  ['1.4 billion euros', 1.4e9, 1e8, '€'],
  ['seventy percent', 70, 1, '%'],
  ['3.9 percentage points', 3.9, 0.1, 'pp'],
  ['twenty-five days', 25, 1, 'days'],
  ['half a million', 500_000, 100_000, undefined],
  ['75 m', 75, 1, 'm'],
  ['75mm', 75, 1, 'mm'],
  ['1:23.5', 83.5, 0.1, undefined],
  ['threefold', 3, 1, '×'],
  ['two-thirds', 2 / 3, 0, '×'],
  ['four in five', 0.8, 0, '×'],
  ['doubled', 2, 0, '×'],
])('reads %s', (text, value, step, symbol) => {
  const [only, ...others] = quantities(`It was ${text}.`);
  expect([only.value, only.unit?.symbol, only.start, only.end, others]).toEqual([
    value,
    symbol,
    7,
    7 + text.length,
    [],
  ]);
  expect(only.step).toBeCloseTo(step);
});

test('a hyphen between numbers is no sign, and periods are no fractions', () => {
  expect(quantities('10-12 of the five quarters, often').map(({ value }) => value)).toEqual([10, 12, 5]);
  expect(quantities('the second-largest')).toMatchObject([{ value: 2, form: 'ordinal' }]);
});

test('reads back any number as Intl writes it', () => {
  const property = fc.property(
    fc.integer({ min: -1e9, max: 1e9 }),
    fc.constantFrom('USD', 'EUR', 'GBP'),
    (cents, currency) => {
      const [{ value, step }] = quantities((cents / 100).toLocaleString('en', { style: 'currency', currency }));
      expect([value, step]).toEqual([cents / 100, 0.01]);
    },
  );
  fc.assert(property, { seed: 1 });
});
