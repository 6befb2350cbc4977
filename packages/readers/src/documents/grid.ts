import { mergeHeaders } from '@adduce/tables';
import { isAmount } from '../layout.js';
import { type Block, MAX_TITLE_PART } from './outline.js';

export interface GridRow extends Pick<Block, 'line' | 'page'> {
  /** A spanning cell's text is in every place that it covers. */
  cells: string[];
  /** Whether it is marked as a header. */
  isHeader?: boolean;
  /** Whether its first cell is marked as its name. */
  isNamed?: boolean;
}

/** Makes a block of each row of a table, which reads `Header: cell; Header: cell`. */
export function rowBlocks(grid: GridRow[], caption = ''): Block[] {
  const rows = grid.filter((row) => row.cells.some(Boolean));
  // One cell across the top is the table's title.
  const hasTitle = rows.length > 1 && rows[0].cells.length > 1 && new Set(rows[0].cells).size === 1;
  const title = [caption, hasTitle && rows.shift()?.cells[0]].filter(Boolean).join(': ');
  const depth = headerDepth(rows);
  const names = depth ? mergeHeaders(rows.slice(0, depth).map((row) => row.cells)) : [];
  return rows
    .slice(depth)
    .map(({ cells, line, page }) => ({ text: rowText(cells, names), line, page, caption: title }));
}

function headerDepth(rows: GridRow[]): number {
  if (rows.length < 2) return 0;
  if (rows[0].isHeader)
    return Math.max(
      1,
      rows.findIndex((row) => !row.isHeader),
    );
  const [{ cells, isNamed }, ...others] = rows;
  // With no mark, two columns are properties and their values, unless a name stands over amounts.
  const isHeaded = cells.length > 2 || (!isNamed && others.every((row) => isAmount(row.cells[1] ?? '')));
  return isHeaded && !cells.some(isAmount) ? 1 : 0;
}

function rowText(cells: string[], names: string[]): string {
  if (cells.every((cell) => cell === cells[0]) && (names.length === 0 || cells.length > 2)) return cells[0];
  if (!names.some(Boolean) && cells.length === 2 && cells.every(Boolean)) return named(cells[0], cells[1]);
  return cells.flatMap((cell, column) => (cell ? named(names[column]?.slice(0, MAX_TITLE_PART), cell) : [])).join('; ');
}

function named(name: string | undefined, value: string): string {
  return name ? `${name.replace(/ ?:$/, '')}: ${value}` : value;
}
