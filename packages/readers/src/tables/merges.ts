import { checkCellCount, type Row } from '../rows.js';

/** The places that a merged cell covers, ends included: rows by their numbers, and columns from 0. */
export interface Merge {
  top: number;
  bottom: number;
  left: number;
  right: number;
}

/**
 * Repeats merged cells, in place, over rows whose first `depth` are the header. Below that, a cell that starts its row
 * is not repeated across it, since it is a label, a section's name or a note.
 */
export function fillMerges(rows: Row[], merges: Merge[], depth: number): void {
  if (merges.length === 0) return;
  const indexOf = new Map(rows.map(({ number }, index) => [number, index]));
  let covered = 0;
  for (const { top, bottom, left, right } of merges.toSorted((a, b) => a.left - b.left)) {
    const first = indexOf.get(top) ?? rows.length;
    const text = rows[first]?.cells[left];
    if (!text) continue;
    for (let index = first; rows[index]?.number <= bottom; index++) {
      const { cells, isNumber } = rows[index];
      const label = cells.findIndex(Boolean);
      const isValue = label < left && !cells[label].endsWith(':');
      const end = index < depth || isValue ? Math.min(right + 1, cells.length) : left + 1;
      covered += end - left;
      checkCellCount(covered);
      cells.fill(text, left, end);
      if (isNumber && rows[first].isNumber?.[left]) for (let at = left; at < end; at++) isNumber[at] = true;
    }
  }
}
