import { count } from '@adduce/command';
import { cellAddress, type Table } from '@adduce/tables';
import type { Result } from '@adduce/verdict';
import stringWidth from 'string-width';
import { clip, pad } from './terminal.js';

const MAX_ROWS = 20;
const MIN_ROWS = 5;
const MAX_CELL_WIDTH = 32;

/** Draws the rows and columns that matter most as a spreadsheet shows them, with evidence cells in `»` and `«`. */
export function drawGrid(table: Table, result: Result, width: number): string[] {
  const cells = result.evidence.flatMap((item) =>
    item.type === 'cell' ? item : item.type === 'derived' ? item.cells : [],
  );
  const marked = new Set(cells.map(({ row, column }) => `${row},${column}`));
  const rows = chooseRows(table, cells, result.pruned?.rows);
  const hasHeader = table.header.some(Boolean);
  const cellWidth = Math.max(MAX_CELL_WIDTH, Math.floor(width / table.header.length) - 6);

  const numbers = rows.map((row) => cellAddress(table, row, 0).replace(/\D/g, ''));
  const gutterWidth = numbers[numbers.length - 1].length;
  const gutter = ['', ...(hasHeader ? [''] : []), ...numbers].map((number) => number.padStart(gutterWidth));
  const drawColumn = (column: number) => {
    const lines = [
      ` ${cellAddress(table, 0, column).replace(/\d/g, '')} `,
      ...(hasHeader ? [` ${clip(table.header[column], cellWidth)} `] : []),
      ...rows.map((row) => {
        const text = clip(table.rows[row][column], cellWidth);
        return marked.has(`${row},${column}`) ? `»${text}«` : ` ${text} `;
      }),
    ];
    const columnWidth = Math.max(...lines.map((line) => stringWidth(line)));
    return { column, columnWidth, lines: lines.map((line) => pad(line, columnWidth)) };
  };

  const wanted = new Set([
    0,
    ...cells.map((cell) => cell.column),
    ...(result.pruned?.columns ?? []),
    ...table.header.keys(),
  ]);
  const columns: ReturnType<typeof drawColumn>[] = [];
  let used = gutterWidth;
  for (const column of wanted) {
    const drawn = drawColumn(column);
    used += drawn.columnWidth + 1;
    if (used > width && columns.length >= 2) break;
    columns.push(drawn);
  }
  columns.sort((a, b) => a.column - b.column);

  const grid = gutter.map((number, line) => [number, ...columns.map(({ lines }) => lines[line])].join(' ').trimEnd());
  return [...grid, ...notShown(table.rows.length - rows.length, table.header.length - columns.length)];
}

/** Every row of a short table. Of a long one, the rows with evidence, made up to a few with those that the model read. */
function chooseRows(table: Table, cells: { row: number }[], read: number[] = []): number[] {
  if (table.rows.length <= MAX_ROWS) return [...table.rows.keys()];
  const evidence = new Set(cells.map((cell) => cell.row));
  const wanted = new Set([...evidence, ...read, ...Array(MIN_ROWS).keys()]);
  return [...wanted].slice(0, Math.min(MAX_ROWS, Math.max(MIN_ROWS, evidence.size))).sort((a, b) => a - b);
}

function notShown(rows: number, columns: number): string[] {
  const parts = [rows > 0 && count(rows, 'row'), columns > 0 && count(columns, 'column')].filter(Boolean);
  return parts.length > 0 ? [`(${parts.join(' and ')} not shown)`] : [];
}
