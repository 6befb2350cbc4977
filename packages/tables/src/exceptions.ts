import type { Word } from '@adduce/text';
import type { Match } from './match.js';
import type { Table } from './table.js';
import { rowsWith, type TableIndex } from './table-index.js';

/** A claim about all of something names few columns: those that say which rows, and the one that must hold. */
const MOST_COLUMNS = 3;

/**
 * The rows that could refute "all the northern ports are Tidewater's". `typical` is what the best row matches. For each
 * of its columns, this finds a row that agrees with it in all the others, and differs in that one.
 */
export function findExceptions(claim: Word[], table: Table, index: TableIndex, typical: Match[]): number[] {
  const columns = [...new Set(typical.map(({ column }) => column))];
  if (columns.length > MOST_COLUMNS) return [];
  const agreements = columns.map((column) => {
    const keys = new Set(typical.filter((match) => match.column === column).map(({ position }) => claim[position].key));
    const held = new Uint16Array(table.rows.length);
    for (const key of keys) for (const row of rowsWith(index.columns[column], key)) held[row]++;
    return (row: number) => held[row] === keys.size;
  });

  return agreements.flatMap((agrees) => {
    let least: { row: number; text: string } | undefined;
    for (const [row, cells] of table.rows.entries()) {
      if (agrees(row) || !agreements.every((other) => other === agrees || other(row))) continue;
      // Chosen by content, so that the order of the rows doesn't matter.
      const text = cells.join('\t');
      if (!least || text < least.text) least = { row, text };
    }
    return least?.row ?? [];
  });
}
