import fc from 'fast-check';
import { expect, it } from 'vitest';
import { labelTokens } from './tokens.js';

it('agrees with comparing every token with every range', () => {
  const intervals = fc.array(fc.tuple(fc.nat(3), fc.nat(4))).map((steps) => {
    let at = 0;
    return steps.map(([gap, length]) => {
      at += gap + length;
      return [at - length, at];
    });
  });
  fc.assert(
    fc.property(intervals, intervals, (offsets, others) => {
      const ranges = others.flatMap(([start, end]) => (start < end ? { start, end } : []));
      const expected = offsets.map(([from, to]) => ranges.some((r) => Math.max(from, r.start) < Math.min(to, r.end)));
      expect(labelTokens(offsets, ranges)).toEqual(Uint8Array.from(expected));
    }),
    { seed: 1, numRuns: 300 },
  );
});
