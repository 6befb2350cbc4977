import type { Table } from './table.js';

/** Where a spreadsheet shows a data cell, such as "B7". `row` and `column` count from 0. */
export function cellAddress(table: Table, row: number, column: number): string {
  const number = table.origin?.rows[row] ?? row + (table.header.some(Boolean) ? 2 : 1);
  return `${columnLetters(column + (table.origin?.column ?? 0))}${number}`;
}

function columnLetters(column: number): string {
  const letter = String.fromCharCode(65 + (column % 26));
  return column < 26 ? letter : columnLetters(Math.floor(column / 26) - 1) + letter;
}
