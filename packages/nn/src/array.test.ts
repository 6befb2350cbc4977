import { expect, test } from 'vitest';
import { batchSequences, batchValues, groupByBytes, rowOf } from './arrays.js';

test('batches are padded to the longest sequence, and name the axes that vary', () => {
  const batch = batchSequences([[1], [2, 3], []], 'int32', -1);
  const data = Int32Array.of(1, -1, 2, 3, -1, -1);
  expect(batch).toMatchObject({ dtype: 'int32', shape: [3, 2], data, axes: ['batch', 'length'] });
  expect([...rowOf(batch, 1)]).toEqual([2, 3]);
  expect(batchValues([0.5], 'float32')).toMatchObject({ shape: [1], data: Float32Array.of(0.5), axes: ['batch'] });
});

test('groupByBytes fills each group in order, and gives a large item its own', () => {
  expect(groupByBytes([2, 3, 1, 9, 4, 1], (bytes) => bytes, 5)).toEqual([[2, 3], [1], [9], [4, 1]]);
});
