import type { Word } from '@adduce/text';
import { type ColumnType, isNumber, isYear, type TableIndex } from './table-index.js';

const HIGH = /^(?:most|highest|largest|biggest|greatest|longest|tallest|heaviest|slowest|maximum|max|top|best|peak)$/;
const LOW = /^(?:least|lowest|smallest|fewest|shortest|lightest|fastest|quickest|cheapest|minimum|min|worst|bottom)$/;
const EARLY = /^(?:first|earliest|oldest)$/;
const LATE = /^(?:last|latest|final|newest|youngest|recent|recently)$/;
const ABOVE = /^(?:more|greater|higher|larger|bigger|longer|over|above|after|later|at least|exceed(?:s|ed)?)$/i;
const BELOW = /^(?:less|fewer|lower|smaller|shorter|under|below|before|earlier|prior|at most)$/i;
const COUNTED = /^(?:different|times?|of|other|separate|occasions?|consecutive|more|fewer|less)$/;
const RANK = /^(?:rank|ranking|place|position|pos|finish|seed)$/i;
const AGE = /^age$/i;
const SPEED = /^(?:speed|velocity|mph|kph|knots|throughput)$/i;
const UNIVERSAL = /^(?:all|every(?:one|body|thing|where)?|each|always)$/;
const MANY_ROWS = /^(?:only|never|none|not|\w+n't|total|average|times?|there|twice|once|majority|different|half)$/;

export interface Extreme {
  /** Left out when the order is that of the rows. */
  column?: number;
  /** The most extreme first. */
  rows: number[];
  direction: 1 | -1;
}

/** The extreme that a claim speaks of ("the lowest attendance"), if it does. */
export function findExtreme(claim: Word[], index: TableIndex, headers: number[][]): Extreme | undefined {
  const { columns } = index;
  const texts = claim.map((word) => word.text.toLowerCase());
  const inHeader = (at: number) => headers.some((header) => header[at] > 0.95);
  const find = (...patterns: RegExp[]) =>
    texts.findIndex((text, at) => patterns.some((p) => p.test(text)) && texts[at - 1] !== 'at' && !inHeader(at));
  const isHeaded = (column: number, pattern: RegExp) => columns[column].header.some(({ text }) => pattern.test(text));
  const [amounts, dates] = [orderedColumns(index, 'number'), orderedColumns(index, 'date')];

  const size = texts.includes('recent') || texts.includes('recently') ? -1 : find(HIGH, LOW);
  const isOfPace = /^(?:fast|slow|quick)est$/.test(texts[size]);
  const named = [
    amounts.filter((c) => isNamed(headers[c])),
    isOfPace ? amounts.filter((c) => isHeaded(c, SPEED)) : [],
    dates.filter((c) => isNamed(headers[c].slice(size + 1, size + 3))),
  ].find((list) => list.length > 0);
  if (size >= 0 && named) {
    const column = nearest(size, named, headers);
    const isReversed = isHeaded(column, isOfPace ? SPEED : RANK);
    const extreme = extremeOf(index, column, HIGH.test(texts[size]) !== isReversed ? 1 : -1);
    // Which end is best depends on the measure.
    const needsBoth = /^(?:best|worst)$/.test(texts[size]) || (find(HIGH) >= 0 && find(LOW) >= 0);
    if (!needsBoth) return extreme;
    const opposite = extremeOf(index, column, extreme.direction > 0 ? -1 : 1);
    return { ...extreme, rows: extreme.rows.toSpliced(1, 0, opposite.rows[0]) };
  }
  const time = find(EARLY, LATE);
  if (time < 0) return undefined;
  const direction = LATE.test(texts[time]) ? 1 : -1;
  const age = /^(?:old|young|new)est$/.test(texts[time]) ? amounts.find((c) => isHeaded(c, AGE)) : undefined;
  if (age !== undefined) return extremeOf(index, age, direction > 0 ? -1 : 1);
  if (dates.length > 0) return extremeOf(index, nearest(time, dates, headers), direction);
  return { direction, rows: [direction > 0 ? columns[0].lengths.length - 1 : 0] };
}

/** Whether a claim seems to count, total or generalise, so that more rows help more than more columns. */
export function spansRows(claim: Word[]): boolean {
  const texts = claim.map((word) => word.text.toLowerCase());
  return texts.some((text, at) => isCount(claim, at) || MANY_ROWS.test(text) || UNIVERSAL.test(text));
}

/** Whether one row could refute the claim by not fitting it. "The best of all" and "not at all" are no such claims. */
export function isUniversal(claim: Word[]): boolean {
  const texts = claim.map((word) => word.text.toLowerCase());
  return texts.some((text, at) => UNIVERSAL.test(text) && !/^(?:of|at|than)$/.test(texts[at - 1] ?? ''));
}

/** Whether a word is a small number worded as a count: "three teams won", "there are 2", "4 different". */
export function isCount(claim: Word[], at: number): boolean {
  const text = (i: number) => claim[i]?.text.toLowerCase() ?? '';
  if (!/^\d\d?$/.test(claim[at].key) || isOrdinal(claim[at])) return false;
  const opens = at === 0 || text(at - 2) === 'there' || (text(at - 1) === 'only' && at <= 3);
  return opens || COUNTED.test(text(at + 1));
}

export function isOrdinal({ text }: Word): boolean {
  return /(?:st|nd|rd|th)$/i.test(text);
}

/**
 * The column that a claim compares with a number ("over 20,000"), from the end at which rows pass; or, where all of
 * them must, from the end at which one would fail.
 */
export function findThreshold(claim: Word[], index: TableIndex, headers: number[][]): Extreme | undefined {
  for (const [at, { text }] of claim.entries()) {
    const phrase = claim[at - 1]?.text.toLowerCase() === 'at' ? `at ${text}` : text;
    const [above, below] = [ABOVE, BELOW].map((pattern) => pattern.test(text) || pattern.test(phrase));
    const bound = claim.slice(at + 1, at + 4).find(({ key }) => isNumber(key));
    if (!(above || below) || !bound) continue;
    const direction = above !== isUniversal(claim) ? 1 : -1;
    const dates = isYear(bound.key) ? orderedColumns(index, 'date') : [];
    const eligible = dates.length > 0 ? dates : orderedColumns(index, 'number').filter((c) => isNamed(headers[c]));
    if (eligible.length > 0) return extremeOf(index, nearest(at, eligible, headers), direction);
  }
  return undefined;
}

/** Orders rows with the most extreme first, and those with no value last. */
export function byExtremity({ columns }: TableIndex, extreme: Extreme | undefined): (a: number, b: number) => number {
  if (extreme?.column === undefined) return () => 0;
  const { values } = columns[extreme.column];
  const reach = (row: number) => (Number.isNaN(values[row]) ? -Number.MAX_VALUE : values[row] * extreme.direction);
  return (a, b) => reach(b) - reach(a);
}

function orderedColumns({ columns }: TableIndex, type: ColumnType): number[] {
  return [...columns.keys()].filter((column) => columns[column].type === type && columns[column].highest.length > 0);
}

function isNamed(header: number[]): boolean {
  return header.some((strength) => strength > 0.25);
}

/** The column named closest to a word. A measure usually follows its superlative. */
function nearest(at: number, eligible: number[], headers: number[][]): number {
  const pull = (c: number) => Math.max(...headers[c].map((h, i) => h / (4 + (i >= at ? i - at : 2 * (at - i)))));
  return eligible.toSorted((a, b) => pull(b) - pull(a))[0];
}

function extremeOf({ columns }: TableIndex, column: number, direction: 1 | -1): Extreme {
  return { column, direction, rows: direction > 0 ? columns[column].highest : columns[column].lowest };
}
