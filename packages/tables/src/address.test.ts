import { expect, it } from 'vitest';
import { cellAddress, createTable } from './index.js';

it('counts the header, if there is one, as row 1', () => {
  expect(cellAddress(createTable({ header: ['a'], rows: [[1]] }), 0, 0)).toBe('A2');
  expect(cellAddress(createTable({ rows: [[1]] }), 0, 0)).toBe('A1');
});

it.each([
  [0, 'B7'],
  [24, 'Z7'],
  [25, 'AA7'],
  [700, 'ZZ7'],
  [701, 'AAA7'],
  [16_382, 'XFD7'],
])('follows an origin at column %d', (column, address) => {
  expect(
    cellAddress(
      createTable({
        rows: [
          [1, 2],
          [3, 4],
        ],
        origin: { rows: [4, 7], column },
      }),
      1,
      1,
    ),
  ).toBe(address);
});
