import { createTable, detectKind, mergeHeaders, type Table, type TableKind } from '@adduce/tables';
import { InputError } from '@adduce/verdict';
import { hasValue, isAmount, type Layout } from './layout.js';
import type { Row } from './rows.js';

export interface ReadOptions {
  /** Detected when left out. */
  kind?: TableKind;
  /** Stands in for any titles above the table. */
  caption?: string;
  /** Which of a file's sheets or tables to read: its name or caption, or its number from 1. */
  sheet?: string | number;
}

const VALUE_HEADING = /^(?:value|detail|description|result|answer|amount|figure|total|count|score|status)s?\b/i;
/** A number with at most a unit, and not a heading such as `10-year yield` or `3PT%`. */
const QUANTITY = /^[^\p{L}]+(?:(?<!-)\p{Ll}{1,3}|(?<= )\S+(?: \d{4})?|[KMB])?$/u;
/** A number that stands alone, and not in a code such as `F-150`. */
const NUMBER_WORD = /(?:^| )[^\p{L}\d ]*\d/u;

/** Makes a table of a layout. Titles and notes become the caption, since they often hold the period or the unit. */
export function toTable(layout: Layout, options: ReadOptions, rewrite: (data: Row[]) => Row[]): Table {
  const [left, right] = layout.columns;
  const cellsOf = (row: Row) => Array.from({ length: right - left }, (_, column) => row.cells[left + column] ?? '');
  if (options.kind === 'entity' && right - left !== 2) {
    throw new InputError(`An entity table has two columns, a property and its value, but this has ${right - left}.`);
  }
  const [names, groups] = layout.header.map(cellsOf).reverse();
  const units = layout.units && cellsOf(layout.units).map((unit, column) => bracketed(unit, names[column]));
  const levels = [groups && spread(groups, names), names, units].filter((level) => level !== undefined);
  const isUnheaded =
    !layout.isMarked &&
    names.length === 2 &&
    levels.length === 1 &&
    isProperty(names, layout.data.map(cellsOf), options.kind);
  const data = rewrite(isUnheaded ? [...layout.header, ...layout.data] : layout.data);
  if (data.length === 0) throw new InputError('The table has a header but no data rows.');
  return createTable({
    header: isUnheaded ? ['', ''] : mergeHeaders(levels),
    rows: data.map(cellsOf),
    caption: [...(options.caption === undefined ? layout.titles : [options.caption]), ...layout.notes].join(' '),
    kind: options.kind,
    origin: { rows: data.map((row) => row.number), column: left },
  });
}

/** Whether the first row of a two-column table is a property and its value, and not a header. */
function isProperty(first: string[], rows: string[][], kind?: TableKind): boolean {
  const [name, value] = first;
  if (kind && kind !== 'entity') return false;
  if (!name || VALUE_HEADING.test(value) || detectKind({ header: first, rows }) === 'entity') return false;
  if (kind === 'entity' || (isAmount(value) && QUANTITY.test(value)) || (name.endsWith(':') && !value.endsWith(':')))
    return true;
  // A column under a header holds one sort of thing, whereas properties mix words with numbers.
  const values = rows.map((row) => row[1]).filter(hasValue);
  const withDigits = values.filter((cell) => NUMBER_WORD.test(cell)).length;
  const isMixed = Math.min(withDigits, values.length - withDigits) >= Math.max(1, 0.15 * values.length);
  const isUnlikeHeading = /, |\d/.test(value) && withDigits < values.length / 2;
  const names = rows.map((row) => row[0]);
  return (
    (isMixed || isUnlikeHeading) &&
    !names.some((cell) => /\d/.test(cell[0] ?? '')) &&
    new Set(names).size >= 0.8 * names.length
  );
}

/** Repeats each group heading over the named columns that it spans. One with no name below it is a header itself. */
function spread(groups: string[], names: string[]): string[] {
  let current = '';
  return groups.map((group, column) => {
    if (column === 0 && !names[0]) return group;
    current = group || (names[column] ? current : '');
    return current;
  });
}

function bracketed(unit: string, name: string): string {
  if (!hasValue(unit) || name.endsWith(`${unit})`) || /^units?:?$/i.test(unit)) return '';
  return /^[([]/.test(unit) ? unit : `(${unit})`;
}
