import { excerpt } from './excerpt.js';
import type { FlatStyle } from './flatten.js';
import { sum } from './match.js';
import { hasRowLabels, type Selection, showsHeader } from './selection.js';
import type { Table } from './table.js';

/** Something to add to a selection, if there is room. */
export interface Step {
  row?: number;
  column?: number;
  caption?: boolean;
}

/** A selection in the making. Limits are in words. */
export interface Draft {
  /** Each row, with the limit for its cells. */
  rows: Map<number, number>;
  columns: number[];
  caption: number;
  header: number;
}

export interface Packer {
  fits(draft: Draft): boolean;
  finish(draft: Draft, order: number[]): Selection;
}

/** Prices drafts as the sum of their texts and separators, so that each text is measured once. */
export function createPacker(
  table: Table,
  focus: string[],
  { budget, style, cost }: { budget: number; style: FlatStyle; cost: (text: string) => number },
): Packer {
  const prices = new Map<number, Map<string, number>>();
  const price = (text: string, limit: number) => {
    const known = prices.get(limit) ?? new Map<string, number>();
    let pieces = known.get(text);
    if (pieces === undefined) {
      const kept = excerpt(text, limit, focus);
      pieces = kept ? cost(kept) + 1 : 0;
      prices.set(limit, known.set(text, pieces));
    }
    return pieces;
  };

  const limitOf = (draft: Draft, column: number, limit: number) =>
    hasRowLabels(table) && column === 0 ? draft.header : limit;

  return {
    fits(draft) {
      const headers = draft.columns.map((column) =>
        showsHeader(table, column, style) ? price(table.header[column], draft.header) : 0,
      );
      let total = price(table.caption ?? '', draft.caption);
      if (style === 'grid' && headers.some(Boolean)) total += sum(headers.map((header) => header || 1));
      for (const [row, limit] of draft.rows) {
        for (const [i, column] of draft.columns.entries()) {
          const cell = price(table.rows[row][column], limitOf(draft, column, limit));
          total += style === 'grid' ? cell || 1 : cell && cell + headers[i];
        }
        if (total > budget) return false;
      }
      return true;
    },
    finish(draft, order) {
      const rows = order.filter((row) => draft.rows.has(row));
      const columns = draft.columns.toSorted((a, b) => a - b);
      const cells = rows.map((row) => draft.rows.get(row) ?? 0);
      const isCut = (text: string, limit: number) => excerpt(text, limit, focus) !== text;
      const anyCut =
        isCut(table.caption ?? '', draft.caption) ||
        columns.some((c) => isCut(table.header[c], draft.header)) ||
        rows.some((row, i) => columns.some((c) => isCut(table.rows[row][c], limitOf(draft, c, cells[i]))));
      return { rows, columns, ...(anyCut && { cut: { caption: draft.caption, header: draft.header, cells, focus } }) };
    },
  };
}
