import { monthOf, parseNumber, type Word, words } from '@adduce/text';
import { looksNumeric, mostly } from './kind.js';
import type { Table } from './table.js';

export type ColumnType = 'number' | 'date' | 'text';

export interface ColumnIndex {
  type: ColumnType;
  header: Word[];
  /** The rows that hold each key. Most keys are in one row, and a bare number saves an array. */
  postings: Map<string, number | number[]>;
  /** How many distinct content words each cell has. */
  lengths: Uint16Array;
  /** What each cell is ordered by, or NaN; empty for text. */
  values: Float64Array;
  /** The rows with the lowest and the highest values, the most extreme first. */
  lowest: number[];
  highest: number[];
}

export interface TableIndex {
  columns: ColumnIndex[];
  captionKeys: Set<string>;
  /** The column that best says which row is which. */
  nameColumn: number;
}

const SAMPLED_ROWS = 200;
const EXTREMES = 3;
const CACHED_TABLES = 256;

let indexes = new WeakMap<Table, TableIndex>();
let indexed = 0;

/** Indexes a table on first use, in time linear in its size. The table must not change afterwards. */
export function indexTable(table: Table): TableIndex {
  let index = indexes.get(table);
  if (!index) {
    const columns = table.header.map((_, column) => indexColumn(table, column));
    const captionKeys = new Set(words(table.caption ?? '').map((word) => word.key));
    index = { columns, captionKeys, nameColumn: findNameColumn(table, columns) };
    // A data set keeps all its tables alive, so weak keys alone would let memory grow through a training run.
    if (++indexed % CACHED_TABLES === 0) indexes = new WeakMap();
    indexes.set(table, index);
  }
  return index;
}

export function rowsWith(column: ColumnIndex, key: string): number[] {
  const rows = column.postings.get(key) ?? [];
  return typeof rows === 'number' ? [rows] : rows;
}

export const isYear = (key: string) => /^(?:1[5-9]|20)\d\d$/.test(key);
export const isNumber = (key: string) => /^\d/.test(key);

function indexColumn(table: Table, column: number): ColumnIndex {
  const sample = sampleOf(table, column);
  const type = typeOf(sample);
  // In a date of digits alone, a day can only be told from a month when it is over 12.
  const dayFirst = sample.some((cell) => /^(?:1[3-9]|[23]\d)[/.-]/.test(cell));
  const postings: ColumnIndex['postings'] = new Map();
  const lengths = new Uint16Array(table.rows.length);
  const values = new Float64Array(type === 'text' ? 0 : table.rows.length);
  for (const [row, cells] of table.rows.entries()) {
    const cellWords = words(cells[column]);
    for (const { key, stop } of cellWords) {
      if (stop) continue;
      const rows = postings.get(key);
      if (rows === row || (Array.isArray(rows) && rows.at(-1) === row)) continue;
      if (Array.isArray(rows)) rows.push(row);
      else postings.set(key, rows === undefined ? row : [rows, row]);
      lengths[row] = Math.min(lengths[row] + 1, 0xffff);
    }
    if (type !== 'text')
      values[row] = type === 'date' ? dateValue(cellWords, dayFirst) : amount(cells[column], cellWords);
  }
  const header = words(table.header[column]);
  return { type, header, postings, lengths, values, lowest: extremes(values, -1), highest: extremes(values, 1) };
}

function sampleOf(table: Table, column: number): string[] {
  const step = Math.ceil(table.rows.length / SAMPLED_ROWS);
  const cells: string[] = [];
  for (let row = 0; row < table.rows.length; row += step) cells.push(table.rows[row][column]);
  return cells.filter((cell) => /[\p{L}\d]/u.test(cell));
}

function typeOf(cells: string[]): ColumnType {
  const yearsOnly = (cell: string) => /^(?:1[7-9]|20)\d\d(?![\d.,])/.test(cell);
  const dated = (cell: string) =>
    /^\d\d?([/.-])\d\d?\1\d{4}\b/.test(cell) || (/\d/.test(cell) && words(cell).some(({ key }) => monthOf(key)));
  if (mostly(cells, (cell) => yearsOnly(cell) || dated(cell))) return 'date';
  return mostly(cells, looksNumeric, 0.6) ? 'number' : 'text';
}

/** Orders dates as yyyymmdd. Without a year there is no order, as a season may cross the new year. */
function dateValue(cell: Word[], dayFirst: boolean): number {
  const keys = cell.map((word) => word.key);
  const small = keys.filter((key) => /^\d\d?$/.test(key)).map(Number);
  const named = keys.map(monthOf).find(Boolean);
  const year = Number(keys.find(isYear) ?? (named && small.length === 2 ? 2000 + small[1] : Number.NaN));
  const [month = 0, day = 0] = named ? [named, small[0]] : dayFirst ? [small[1], small[0]] : small;
  return year * 10_000 + month * 100 + day;
}

const SCALES = new Map(
  Object.entries({ K: 1e3, k: 1e3, M: 1e6, mn: 1e6, million: 1e6, B: 1e9, bn: 1e9, billion: 1e9 }),
);

/** The number that a cell starts with, scaled ("1.9M"), or its time in seconds ("1:07.78"). */
function amount(text: string, cell: Word[]): number {
  const whole = parseNumber(text);
  if (whole !== undefined) return whole;
  const clock = /^\d+(?::\d\d)+(?:\.\d+)?/.exec(text);
  if (clock) return clock[0].split(':').reduce((seconds, part) => seconds * 60 + Number(part), 0);
  if (!looksNumeric(text)) return Number.NaN;
  // After a currency, "m" is not metres.
  const scale = SCALES.get(cell[1]?.text) ?? (/\p{Sc}/u.test(text) ? SCALES.get(cell[1]?.text.toUpperCase()) : 1);
  return (/^[-−(]/.test(text) ? -1 : 1) * Number(cell[0]?.key) * (scale ?? 1);
}

function extremes(values: Float64Array, direction: 1 | -1): number[] {
  const best: number[] = [];
  for (const [row, value] of values.entries()) {
    if (Number.isNaN(value)) continue;
    let at = best.length;
    while (at > 0 && direction * value > direction * values[best[at - 1]]) at--;
    if (at === EXTREMES) continue;
    best.splice(at, 0, row);
    if (best.length > EXTREMES) best.pop();
  }
  return best;
}

/** Prefers distinct, short, textual cells, towards the left. */
function findNameColumn(table: Table, columns: ColumnIndex[]): number {
  if (table.kind !== 'relational') return 0;
  const merits = columns.map(({ type }, column) => {
    const cells = sampleOf(table, column);
    const distinct = new Set(cells).size / Math.min(table.rows.length, SAMPLED_ROWS);
    const brief = mostly(cells, (cell) => cell.length <= 40) ? 1 : 0.6;
    return distinct * brief * { text: 1, date: 0.6, number: 0.4 }[type] * 0.88 ** column;
  });
  return merits.indexOf(merits.reduce((a, b) => Math.max(a, b)));
}
