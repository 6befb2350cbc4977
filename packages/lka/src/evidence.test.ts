import { createTable } from '@adduce/tables';
import { expect, test } from 'vitest';
import { weighCells } from './evidence.js';
import { OFFICES } from './fixtures/examples.js';

/** Each token is `[row, column, probability]`; a header has no row. */
function weigh(table, tokens) {
  const spans = tokens.map(([row, column]) => ({ row, column }));
  return weighCells(table, { spans: [undefined, ...spans] }, [1, ...tokens.map((token) => token[2])]);
}
const weights = (cells) => cells.map(({ text, weight }) => [text, weight]);
const HEADER = undefined;

test('a cell weighs as its likeliest token, or as its row times its header, and the weightiest is first', () => {
  const cells = weigh(OFFICES, [
    [HEADER, 0, 0.125],
    [HEADER, 1, 0.75],
    [0, 0, 0.25],
    [0, 0, 0.875],
    [0, 1, 0.125],
    [1, 0, 0.125],
    [1, 1, 0.5],
  ]);
  expect(weights(cells)).toEqual([
    ['Lisbon', 0.875],
    ['42', 0.875 * 0.75],
    ['7', 0.5],
  ]);
  expect(cells[1]).toMatchObject({ type: 'cell', row: 0, column: 1, address: 'B2' });
});

test('a header or a caption alone marks no cell', () => {
  expect(
    weigh(OFFICES, [
      [HEADER, undefined, 1],
      [HEADER, 1, 1],
      [0, 0, 0.25],
      [0, 1, 0.49],
    ]),
  ).toEqual([]);
});

test('naming a property of an entity marks its value', () => {
  const table = createTable({
    rows: [
      ['Staff', 42],
      ['Opened', 2016],
    ],
    kind: 'entity',
  });
  const cells = weigh(table, [
    [0, 0, 0.125],
    [0, 1, 0.125],
    [1, 0, 0.75],
    [1, 1, 0],
  ]);
  expect(weights(cells)).toEqual([
    ['Opened', 0.75],
    ['2016', 0.75],
  ]);
});
