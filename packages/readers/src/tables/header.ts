import { countTitles, filled, isHeaderLike, isUnitsRow, leftEdge } from '../layout.js';
import type { Row } from '../rows.js';
import type { Merge } from './merges.js';

const MAX_LEVELS = 6;

/**
 * The header's rows, where marks or merged cells show them, and the index of the first. With no `levels`, the header is
 * left to be found as in a CSV file.
 */
export function findHeader(rows: Row[], merges: Merge[], marked: Set<number>): { top: number; levels: Row[] } {
  if (rows.length === 0 || merges.length + marked.size === 0) return { top: 0, levels: [] };
  const left = leftEdge(rows);
  const byTop = new Map<number, Merge[]>();
  for (const merge of merges) (byTop.get(merge.top) ?? byTop.set(merge.top, []).get(merge.top))?.push(merge);
  const mergesOf = (row: Row) => (byTop.get(row.number) ?? []).filter((merge) => row.cells[merge.left]);

  /** One cell at the left is a title, and so is a label with its value, as in `Period:`. */
  const isBanner = (row: Row) =>
    left < Infinity && (filled(row).length === 1 ? row.cells.findIndex(Boolean) <= left : /:$/.test(row.cells[left]));
  const groupsOf = (row: Row, next?: Row) =>
    mergesOf(row).filter(
      ({ left, right, bottom }) =>
        next?.number === bottom + 1 && next.cells.slice(left, right + 1).filter(Boolean).length > 1,
    );
  const startsHeader = (row: Row, next?: Row) =>
    (!isBanner(row) && (marked.has(row.number) || groupsOf(row, next).length > 0)) ||
    (marked.has(row.number) && mergesOf(row).length === 0 && !marked.has(row.number + 1));

  const titles = countTitles(rows);
  const first = rows.slice(0, titles + 1).findIndex((row, index) => startsHeader(row, rows[index + 1]));
  const top = first < 0 ? titles : first;

  function continues(levels: Row[], [next, below]: Row[]): boolean {
    const last = levels[levels.length - 1];
    if (!below) return false;
    if (levels.flatMap(mergesOf).some(({ bottom }) => bottom >= next.number)) return true;
    const groups = groupsOf(last, next);
    if (groups.length === 0) return marked.has(next.number) && !isBanner(next) && !isUnitsRow([next, below]);
    if (marked.has(next.number) || !next.cells[left]) return true;
    // A name may also span columns that have no names of their own, and then data comes next.
    return isHeaderLike(next) && (!last.cells[left] || groups.length > 1 || !isHeaderLike(below));
  }

  const levels = [rows[top]];
  while (levels.length < MAX_LEVELS && continues(levels, rows.slice(top + levels.length, top + levels.length + 2))) {
    levels.push(rows[top + levels.length]);
  }
  return { top, levels: levels.length > 1 || marked.has(rows[top].number) ? levels : [] };
}
