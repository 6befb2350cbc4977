import { monthOf, words } from '@adduce/text';
import type { Table, TableKind } from './table.js';

const PROPERTY_HEADER = /^(?:property|field|attribute|key|parameter|setting|characteristic|spec(?:ification)?)s?$/i;
const VALUE_HEADER = /^(?:value|detail|data|info(?:rmation)?)s?$/i;
const PERIOD_WORD = /^(?:(?:19|20)\d\d|[qh][1-4]|fy\d*)$/;
const SAMPLED_ROWS = 200;

/**
 * Two columns headed like "Property, Value", or unheaded with distinct names on the left, are an entity table.
 * Rows of amounts labelled on the left, under an empty corner or under periods, are a matrix. All else is relational.
 */
export function detectKind({ header, rows }: Pick<Table, 'header' | 'rows'>): TableKind {
  const sample = rows.slice(0, SAMPLED_ROWS);
  const [corner, ...others] = header;
  const labels = sample.map((row) => row[0]).filter(Boolean);
  const named = mostly(labels, (label) => /\p{L}/u.test(label));
  if (header.length === 2) {
    const valued = VALUE_HEADER.test(others[0]);
    if (PROPERTY_HEADER.test(corner) && (valued || !others[0])) return 'entity';
    const generic = valued ? /^(?:name|item|metric|)$/i.test(corner) : !corner && !others[0];
    if (generic && named && new Set(labels).size >= 0.8 * labels.length) return 'entity';
  }
  const values = sample.flatMap((row) => row.slice(1)).filter((cell) => /[\p{L}\d]/u.test(cell));
  if (others.length < 2 || !mostly(values, looksNumeric)) return 'relational';
  const crossed = corner ? named && mostly(others, isPeriod, 0.6) : labels.length > 0 && mostly(others, Boolean);
  return crossed ? 'matrix' : 'relational';
}

/** Whether a cell starts with a number, give or take a sign or a currency. */
export function looksNumeric(cell: string): boolean {
  return /^[^\p{L}\d]*\d/u.test(cell);
}

export function mostly<T>(items: T[], test: (item: T) => boolean, share = 0.7): boolean {
  return items.length > 0 && items.filter(test).length >= share * items.length;
}

function isPeriod(header: string): boolean {
  return words(header).some(({ key }) => PERIOD_WORD.test(key) || monthOf(key) !== undefined);
}
