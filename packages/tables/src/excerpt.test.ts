import { expect, it } from 'vitest';
import { excerpt } from './excerpt.js';

const text = 'Built in oak, sold for $400 (a 12% loss), and later moved to Carrow';

it.each([
  [20, [], text],
  [3, [], 'Built in oak'],
  [1, ['400'], '$400'],
  [2, ['carrow', '12'], '12% … Carrow'],
  [4, ['12'], 'Built … (a 12% loss)'],
  [0, ['12'], ''],
])('keeps %d words around %j', (limit, focus, kept) => {
  expect(excerpt(text, limit, focus)).toBe(kept);
});

it('cuts an unbroken run, though never inside a character', () => {
  expect(excerpt('x'.repeat(5000), 2)).toHaveLength(48);
  expect(excerpt(`x${'😀'.repeat(100)}`, 1)).toBe(`x${'😀'.repeat(11)}`);
});
