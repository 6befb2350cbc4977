import { expect, it } from 'vitest';
import { readFixture } from '../fixtures/compare.js';
import { bucketOf } from './relative.js';

it("gives DeBERTa v3's offsets the rows that transformers does", () => {
  const config = { family: 'deberta-v3', buckets: 256, positions: 512 };
  expect(Array.from({ length: 1023 }, (_, i) => bucketOf(i - 511, config))).toEqual(readFixture('buckets.json'));
});

it("gives DeBERTa v1's offsets a row each, as far as its table goes", () => {
  const config = { family: 'deberta-v1', buckets: 4, positions: 512 };
  expect([-9, -4, -3, 0, 3, 4, 9].map((offset) => bucketOf(offset, config))).toEqual([0, 0, 1, 4, 7, 7, 7]);
});
