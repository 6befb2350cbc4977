import fc from 'fast-check';
import { expect, it } from 'vitest';
import { sample } from './sample.js';

const items = [...Array(50).keys()];

it('keeps distinct items in order, and nests smaller samples in larger ones', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 60 }), fc.nat(), (limit, seed) => {
      const chosen = sample(items, limit, seed);
      expect(chosen).toHaveLength(Math.min(limit, items.length));
      expect(chosen).toEqual(items.filter((item) => chosen.includes(item)));
      expect(sample(items, limit + 1, seed)).toEqual(expect.arrayContaining(chosen));
    }),
    { seed: 1 },
  );
});

it('can choose any item, given other seeds', () => {
  expect(new Set(items.flatMap((seed) => sample(items, 10, seed))).size).toBe(items.length);
});
