import { mergeHeaders } from '@adduce/tables';
import { type HtmlCell, htmlRows } from './html-rows.js';
import { fillSpans, type SpanningCell } from './spans.js';

export interface WebTable {
  /** Rows of one cell above the header. */
  titles: string[];
  header: string[];
  rows: string[][];
}

type Placed = HtmlCell & SpanningCell;

interface Row {
  texts: string[];
  /** The cells with text that start in this row. */
  cells: Placed[];
  /** A title, a section's heading or a footnote. */
  isBanner: boolean;
}

/** A number that is not a year. */
const AMOUNT = /^(?!(?:19|20)\d\d$)[-+–−$]?\d[\d,.]*%?$/;

/** Reads a scraped table, less the blank rows and columns that only lay it out. Undefined if it has no data. */
export function parseWebTable(html: string): WebTable | undefined {
  const all = filledRows(place(htmlRows(html)));
  const start = Math.max(
    0,
    all.findIndex((row) => !row.isBanner),
  );
  const [above, body] = [all.slice(0, start), all.slice(start)];
  if (body.length === 0) return undefined;
  const depth = Math.min(headerDepth(body), body.length - 1);
  const rest = body.slice(depth);
  // Where each section repeats the header, the banner above the first one heads a section too.
  const repeatsHeader = (row: Row) => depth > 0 && row.texts.join('\n') === body[0].texts.join('\n');
  const section = rest.some((row, at) => repeatsHeader(row) && rest[at - 1]?.isBanner) ? above.splice(-1) : [];
  return {
    titles: above.map((row) => row.texts[0]),
    header: mergeHeaders(body.slice(0, depth).map((row) => row.texts)),
    rows: [...section, ...rest.filter((row) => !repeatsHeader(row))].map((row) => row.texts),
  };
}

/** Each cell takes the next column that no cell from above reaches into. */
function place(rows: HtmlCell[][]): Placed[] {
  const freeFrom: number[] = [];
  return rows.flatMap((row, top) => {
    let next = 0;
    return row.map((cell) => {
      while (freeFrom[next] > top) next++;
      const left = next;
      while (next < left + cell.width) freeFrom[next++] = top + cell.height;
      return { ...cell, top, bottom: Math.min(top + cell.height, rows.length) - 1, left, right: next - 1 };
    });
  });
}

function filledRows(placed: Placed[]): Row[] {
  const filled = placed.filter((cell) => cell.text);
  const columns = [...new Set(filled.map((cell) => cell.left))].sort((a, b) => a - b);
  return fillSpans(filled).flatMap((line, top) => {
    const cells = filled.filter((cell) => cell.top === top);
    if (cells.length === 0) return [];
    const isAlone = cells.length === 1 && line.every((text) => !text || text === cells[0].text);
    const isBanner = isAlone && columns.length > 1 && cells[0].left === columns[0];
    return [{ cells, isBanner, texts: isBanner ? [cells[0].text] : columns.map((column) => line[column]) }];
  });
}

function headerDepth(rows: Row[]): number {
  const hasAmount = ({ cells }: Row) => cells.some(({ text }) => AMOUNT.test(text));
  // Some pages style their first record as a header; whole numbers may be real headers, such as ages.
  const isMarked = ({ cells, isBanner }: Row) =>
    !isBanner && cells.every(({ text, isHeading }) => isHeading && !(AMOUNT.test(text) && /[.%]/.test(text)));
  const marked = rows.findIndex((row) => !isMarked(row));
  if (marked !== 0) return marked < 0 ? 1 : marked;

  const [first, second] = rows;
  if (!second || hasAmount(first)) return 0;
  // Two unmarked columns are usually properties and their values, unless words stand over numbers.
  if (first.texts.length <= 2) return !/\d/.test(first.texts.join('')) && rows.slice(1).every(hasAmount) ? 1 : 0;
  const isSplit = (group: Placed) => second.cells.some(({ left }) => left > group.left && left <= group.right);
  return first.cells.some(isSplit) && !hasAmount(second) ? 2 : 1;
}
