import { cellsOf, MAX_COLUMN_SPAN, span } from '../documents/html-table.js';
import { attribute, childrenOf, type Element, flatText } from '../documents/html-text.js';
import { checkCellCount, type Row } from '../rows.js';
import type { Merge } from './merges.js';
import type { Sheet } from './sheet.js';

/** A table's rows in the order that a browser shows them. A cell spans rows only within its group. */
export function rowGroups(table: Element): Element[][] {
  return [/^thead$/, /^tbody$/, /^tfoot$/]
    .flatMap((tag) => childrenOf(table, tag))
    .map((part) => childrenOf(part, /^tr$/));
}

/** Places a table's cells as if it were pasted at A1. */
export function htmlSheet(table: Element, trustsMarks: boolean): Sheet {
  const rows: Row[] = [];
  const merges: Merge[] = [];
  const marked = new Set<number>();
  /** For each column, the last row that a cell from above covers. */
  const coveredTo: number[] = [];
  const groups = rowGroups(table);
  for (const group of groups) {
    const end = rows.length + group.length;
    for (const element of group) {
      const row: Row = { number: rows.length + 1, cells: [] };
      let isHeading = true;
      let left = 0;
      for (const cell of cellsOf(element)) {
        while (coveredTo[left] >= row.number) left++;
        const right = left + Math.min(span(cell, 'colspan'), MAX_COLUMN_SPAN) - 1;
        const bottom = attribute(cell, 'rowspan') === '0' ? end : Math.min(end, row.number + span(cell, 'rowspan') - 1);
        row.cells[left] = flatText(shown(cell));
        isHeading &&= cell.tagName === 'th' || !row.cells[left];
        if (right > left || bottom > row.number) merges.push({ top: row.number, bottom, left, right });
        while (left <= right) coveredTo[left++] = bottom;
        checkCellCount(row.number * coveredTo.length);
      }
      if (trustsMarks && (isHeading || element.parentNode?.nodeName === 'thead')) marked.add(row.number);
      rows.push(row);
    }
  }
  checkCellCount(rows.length * coveredTo.length);
  return {
    rows,
    merges,
    marked,
    kind: coveredTo.length === 2 && listsProperties(groups.flat()) ? 'entity' : undefined,
  };
}

/** Each row is a heading and its value, as in an infobox. */
function listsProperties(rows: Element[]): boolean {
  const pairs = rows.filter((row) => cellsOf(row).length === 2);
  return (
    pairs.length > 0 &&
    pairs.every((row) => {
      const [name, value] = cellsOf(row);
      return name.tagName === 'th' && value.tagName === 'td' && flatText(name) && row.parentNode?.nodeName !== 'thead';
    })
  );
}

/** Without hidden sort keys and references such as `[3]`, which would run into a cell's number. */
function shown(element: Element): Element {
  const isLeftOut = (child: Element) =>
    attribute(child, 'hidden') !== undefined ||
    /display\s*:\s*none/i.test(attribute(child, 'style') ?? '') ||
    (child.tagName === 'sup' && /^\[.*\]$/.test(flatText(child)));
  const kept = element.childNodes.filter((node) => !('tagName' in node && isLeftOut(node)));
  return { ...element, childNodes: kept.map((node) => ('tagName' in node ? shown(node) : node)) };
}
