import { expect, it } from 'vitest';
import { createTable } from './create.js';
import { indexTable, rowsWith } from './table-index.js';

const columnOf = (cells) => indexTable(createTable({ rows: cells.map((cell) => [cell]) })).columns[0];

it.each([
  ['number', ['(6.8)', '$2', '1,100']],
  ['number', ['610K', '1.9M', '2 billion']],
  ['number', ['59.80', '1:07.78', '1:00:02']],
  ['date', ['31 Dec 2023', 'January 2, 2024', '2024-03-01']],
  ['date', ['17-Sep-24', '3-Oct-24', '1-Jan-25']],
  ['date', ['01/24/2025', '03/07/2025', '01/02/2026']],
  ['date', ['24/01/2025', '07/03/2025', '01/04/2025']],
])('orders a %s column: %j', (type, [low, middle, high]) => {
  expect(columnOf([middle, high, '', low])).toMatchObject({ type, lowest: [3, 0, 1], highest: [1, 0, 3] });
});

it('lists each row of a word once', () => {
  const column = columnOf(['oak and oaks', 'elm', 'Oak']);
  expect(['oak', 'elm', 'and', 'constructor'].map((key) => rowsWith(column, key))).toEqual([[0, 2], [1], [], []]);
});

it('indexes a table once', () => {
  const table = createTable([{ a: 1 }]);
  expect(indexTable(table)).toBe(indexTable(table));
});
