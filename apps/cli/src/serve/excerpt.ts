import { cellAddress, type Table } from '@adduce/tables';
import type { Result } from '@adduce/verdict';
import { clip } from '../terminal.js';
import type { Responses } from './responses.js';

const [MOST_ROWS, MOST_COLUMNS, WIDEST_CELL] = [30, 20, 200];

/** As much of a table as a page can show, with the rows and columns of the evidence chosen first. */
export function excerptOf(table: Table, { evidence }: Result): Responses['one']['excerpt'] {
  const cited = evidence.flatMap((item) => (item.type === 'derived' ? item.cells : item.type === 'cell' ? item : []));
  const [rowCount, columnCount] = [table.rows.length, table.header.length];
  const rows = choose(
    cited.map(({ row }) => row),
    rowCount,
    MOST_ROWS,
  );
  // The first column usually names the row.
  const columns = choose([0, ...cited.map(({ column }) => column)], columnCount, MOST_COLUMNS);
  return {
    caption: table.caption && clip(table.caption, WIDEST_CELL),
    rowCount,
    columnCount,
    columns: columns.map((column) => ({ column, header: clip(table.header[column], WIDEST_CELL) })),
    rows: rows.map((row) => ({
      row,
      cells: columns.map((column) => ({
        address: cellAddress(table, row, column),
        text: clip(table.rows[row][column], WIDEST_CELL),
      })),
    })),
  };
}

function choose(wanted: number[], count: number, most: number): number[] {
  return [...new Set([...wanted, ...Array(Math.min(count, most)).keys()])].slice(0, most).sort((a, b) => a - b);
}
