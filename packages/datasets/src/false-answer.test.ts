import { expect, it } from 'vitest';
import { falseAnswer } from './false-answer.js';

const drawn = (answer, whole?) =>
  [...new Set(Array.from({ length: 300 }, (_, seed) => falseAnswer(answer, String(seed), whole)))].sort(
    (a, b) => a - b,
  );

it.each([
  [-12.6, [-17.6, -16.6, -15.6, -14.6, -13.6, -11.6, -10.6, -9.6, -8.6, -7.6]],
  [7000, [5000, 6000, 8000, 9000]],
  [1.2, [0.8, 0.9, 1.4, 1.5, 1.6]],
  [0.1, [0.2]],
  [2, [1, 3]],
  [0, [1]],
])('changes %d to one of %j', (answer, wrong) => {
  expect(drawn(answer)).toEqual(wrong);
});

it('moves 5–40% and keeps the decimals', () => {
  for (let units = 3; units < 1500; units++) {
    if (units % 10 === 0) continue;
    const wrong = falseAnswer(units / 100, String(units), 1);
    const shift = Math.abs(Math.round(wrong * 100) - units);
    expect(String(wrong)).toMatch(/^\d+\.\d\d$/);
    expect(shift / units).toBeGreaterThanOrEqual(0.05);
    expect(shift / units).toBeLessThanOrEqual(0.4);
  }
});

it('keeps a share within its whole', () => {
  expect(drawn(92.5, 100).at(-1)).toBe(99.5);
});
