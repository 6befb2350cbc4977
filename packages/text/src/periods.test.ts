import fc from 'fast-check';
import { expect, test } from 'vitest';
import { daysOf, isWithin, periods } from './index.js';

const spans = (text, options) =>
  periods(text, options).map((period) =>
    daysOf(period)
      .map((day) => new Date(day * 864e5).toJSON().slice(0, 10))
      .join(' '),
  );

test.each([
  [
    '2024-02-03 2024-02-03',
    ['2024-02-03', '3-Feb-24', '03/02/2024', '3rd of February 2024', 'Feb. 3, 2024', 'february 3 , 2024'],
  ],
  ['2024-02-01 2024-02-29', ['Feb 2024', 'Feb-24', '2024-02', '02/2024', '2024 M02']],
  ['2024-02-19 2024-02-29', ['late February 2024']],
  [
    '2023-10-01 2023-12-31',
    [
      'Q4 2023',
      '2023 Q4',
      "Q4'23",
      '4Q23',
      'Oct-Dec 2023',
      'last three months of 2023',
      'fourth quarter of 2023',
      'final quarter of FY2023',
    ],
  ],
  [
    '2023-01-01 2023-06-30',
    ['H1 2023', 'first half of 2023', 'first six months of 2023', 'first two quarters of 2023', '1H23'],
  ],
  ['2023-01-01 2023-12-31', ['2023', 'FY23', 'fiscal 2023', '2023/24', '2023/2024', 'F23', '23/24']],
])('%s', (span, texts) => {
  for (const text of texts) expect(spans(`In ${text}.`), text).toEqual([span]);
});

test('amounts, scores and the verb "may" are no periods', () => {
  expect(periods('It may cost $2024, 2000.5 or 1,999, at 10/20.')).toEqual([]);
});

test('reads back any date as Intl writes it', () => {
  const dates = fc.integer({ min: 0, max: 25_000 }).map((day) => new Date(day * 864e5));
  const property = fc.property(
    dates,
    fc.constantFrom('en-GB', 'en-US'),
    fc.constantFrom('numeric', 'short', 'long'),
    (date, locale, month) => {
      const text = date.toLocaleDateString(locale, { timeZone: 'UTC', year: 'numeric', month, day: 'numeric' });
      const day = date.toJSON().slice(0, 10);
      expect(spans(text, { dayFirst: locale === 'en-GB' })).toEqual([`${day} ${day}`]);
    },
  );
  fc.assert(property, { seed: 1 });
});

test.each([
  ['5 May 2024', 'Q2 2024', true],
  ['May 2024', 'Q2', true],
  ['May 2023', 'Q2 2024', false],
  ['2024', 'Q2 2024', false],
])('%s within %s: %s', (inner, outer, expected) => {
  expect(isWithin(periods(inner)[0], periods(outer)[0])).toBe(expected);
});
