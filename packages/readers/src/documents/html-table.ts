import { type GridRow, rowBlocks } from './grid.js';
import { attribute, childrenOf, contains, type Element, flatText, textOf } from './html-text.js';
import type { Block } from './outline.js';

/** In characters, once spanning cells are repeated. */
const MAX_GRID_SIZE = 10_000_000;
export const MAX_COLUMN_SPAN = 1000;

/** A table's rows as blocks, or nothing if the table only lays out the page. */
export function tableBlocks(table: Element): Block[] | undefined {
  const rows = childrenOf(table, /^t(?:head|body|foot)$/).flatMap((part) => childrenOf(part, /^tr$/));
  const isLayout = rows.every((row) => cellsOf(row).length < 2) || contains(table, /^(?:table|h[12])$/);
  if (isLayout || (rows.length === 1 && cellsOf(rows[0]).some((cell) => childrenOf(cell, /^p$/).length > 1))) return;
  const blocks = rowBlocks(
    gridOf(rows),
    childrenOf(table, /^caption$/)
      .map(flatText)
      .join(' '),
  );
  return blocks.length > 0 ? blocks : undefined;
}

function gridOf(rows: Element[]): GridRow[] {
  const grid = rows.map((row) => ({ cells: [] as string[], line: textOf([row]).line, ...marksOf(row) }));
  let size = 0;
  for (const [top, row] of rows.entries()) {
    let left = 0;
    for (const cell of cellsOf(row)) {
      while (grid[top].cells[left] !== undefined) left++;
      const text = flatText(cell);
      const right = left + Math.min(span(cell, 'colspan'), MAX_COLUMN_SPAN);
      for (const { cells } of grid.slice(top, top + span(cell, 'rowspan'))) {
        size += (right - left) * (text.length + 1) + Math.max(0, left - cells.length);
        if (size > MAX_GRID_SIZE) throw new Error('a table spans over ten million characters');
        for (let column = left; column < right; column++) cells[column] = text;
      }
    }
  }
  return grid.map((row) => ({ ...row, cells: Array.from(row.cells, (cell) => cell ?? '') }));
}

export function cellsOf(row: Element): Element[] {
  return childrenOf(row, /^t[dh]$/);
}

function marksOf(row: Element): Pick<GridRow, 'isHeader' | 'isNamed'> {
  // Word's tables seldom mark a header other than by bold type.
  const marked = cellsOf(row).map((cell) => cell.tagName === 'th' || isBold(cell));
  return { isHeader: row.parentNode?.nodeName === 'thead' || marked.every(Boolean), isNamed: marked[0] };
}

function isBold(element: Element): boolean {
  if (/^(?:b|strong)$/.test(element.tagName)) return true;
  return element.childNodes.every((node) =>
    'tagName' in node ? isBold(node) : !('value' in node && node.value.trim()),
  );
}

export function span(cell: Element, name: string): number {
  return Math.max(1, Number.parseInt(attribute(cell, name) ?? '', 10) || 1);
}
