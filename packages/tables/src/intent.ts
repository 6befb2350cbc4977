import type { Word } from '@adduce/text';
import { isNumber, type TableIndex } from './table-index.js';

const HIGH = /^(?:most|highest|largest|biggest|greatest|longest|tallest|heaviest|slowest|maximum|max|top|best|peak)$/;
const LOW = /^(?:least|lowest|smallest|fewest|shortest|lightest|fastest|quickest|cheapest|minimum|min|worst|bottom)$/;
const EARLY = /^(?:first|earliest|oldest)$/;
const LATE = /^(?:last|latest|final|newest|youngest|recent|recently)$/;
const RANK = /^(?:rank|ranking|place|position|pos|finish|seed)$/i;
const MANY_ROWS =
  /^(?:all|every|each|only|never|none|always|total|average|times?|there|twice|once|majority|different|half)$/;

export interface Extreme {
  /** Left out when the order is that of the rows. */
  column?: number;
  /** The most extreme first. */
  rows: number[];
  direction: 1 | -1;
}

/** The extreme that a claim speaks of ("the lowest attendance"), if it does. */
export function findExtreme(claim: Word[], { columns }: TableIndex, headers: number[][]): Extreme | undefined {
  const texts = claim.map((word) => word.text.toLowerCase());
  const inHeader = (at: number) => headers.some((header) => header[at] > 0.95);
  const find = (...patterns: RegExp[]) =>
    texts.findIndex((text, at) => patterns.some((p) => p.test(text)) && texts[at - 1] !== 'at' && !inHeader(at));
  const nearest = (at: number, eligible: number[]) => {
    // The measure usually follows its superlative.
    const pull = (c: number) => Math.max(...headers[c].map((h, i) => h / (4 + (i >= at ? i - at : 2 * (at - i)))));
    return eligible.toSorted((a, b) => pull(b) - pull(a))[0];
  };
  const extreme = (column: number, direction: 1 | -1) => ({
    column,
    direction,
    rows: direction > 0 ? columns[column].highest : columns[column].lowest,
  });
  const ordered = [...columns.keys()].filter((column) => columns[column].highest.length > 0);
  const named = ordered.filter((column) => Math.max(...headers[column]) > 0.25);

  const size = texts.includes('recent') || texts.includes('recently') ? -1 : find(HIGH, LOW);
  if (size >= 0 && named.length > 0) {
    const amounts = named.filter((column) => columns[column].type === 'number');
    const column = nearest(size, amounts.length > 0 ? amounts : named);
    const ranks = columns[column].header.some((word) => RANK.test(word.text));
    return extreme(column, HIGH.test(texts[size]) !== ranks ? 1 : -1);
  }
  const time = find(EARLY, LATE);
  if (time < 0) return undefined;
  const direction = LATE.test(texts[time]) ? 1 : -1;
  const dates = ordered.filter((column) => columns[column].type === 'date');
  if (dates.length > 0) return extreme(nearest(time, dates), direction);
  return { direction, rows: [direction > 0 ? columns[0].lengths.length - 1 : 0] };
}

/** Whether a claim seems to count, total or generalise, so that more rows help more than more columns. */
export function spansRows(claim: Word[]): boolean {
  const [first] = claim;
  const opensWithCount = first !== undefined && isNumber(first.key) && first.key.length <= 2;
  return opensWithCount || claim.some((word) => MANY_ROWS.test(word.text.toLowerCase()));
}
