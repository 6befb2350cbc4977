import { InputError } from '@adduce/verdict';
import type { Row } from './rows.js';

/** A sheet's rows, sorted by the part that they play. */
export interface Layout {
  titles: string[];
  /** One row, or a row of group headings and the row below it. */
  header: Row[];
  /** Whether the file itself says that this is the header. */
  isMarked: boolean;
  /** A row under the header that gives each column's unit. */
  units?: Row;
  data: Row[];
  notes: string[];
  /** The first column in use, and the one after the last. */
  columns: [number, number];
}

const NOTE_START = /^(?:(?:sources?|notes?|n\.?b\.?|key)\s*:|(?:[*†‡¹²³]+|#\s|\[\w\]|\(\w\))\s*\p{L})/iu;
const SIGN_OFF =
  /^(?:(?:generated|exported|printed|prepared|downloaded|last updated)(?::| on | at | by | from | \d+[-/.]\d| \d+ \p{L}+ \d{4})|©|\(?\d+ rows?\b|end of (?:report|file|data|table|list)\W*$)/iu;
/** Bracketed, a symbol or an abbreviation, a plural, or a scale. `absent` and `closed` are values. */
const UNIT = /^(?:.*[^\p{L} ].*|.{1,4}|.*s|per ?cent|thousand|[mb]illion|count|number|index|feet)$/iu;
/** A line drawn under a header, or the fence around pasted text. */
const RULE = /^(?:-+|[-=:+]{3,}|```\w*)$/;
const NO_VALUE = /^(?:[-–—?.]*|#?n\/?a|n\.a\.|null|nan|none|tb[acd])$/i;
const STARTS_WITH_NUMBER = /^[^\p{L}\d]*\d/u;
const YEAR = /^(?:19|20)\d\d(?![\d.,])/;

/** Finds the table among a sheet's rows: titles lie above it, and notes below. `marked` is the header, if it is known. */
export function findLayout(sheet: Row[], delimiter: string, marked?: Row): Layout {
  const rows = sheet.filter((row) => row === marked || !isRule(row));
  if (rows.length === 0) throw new InputError('The table is empty.');
  const width = usualWidth(rows);
  const top = marked ? rows.indexOf(marked) : countTitles(rows, width);
  const depth = !marked && isGroupRow(rows.slice(top, top + 3)) ? 2 : 1;
  const header = rows.slice(top, top + depth);
  const units = isUnitsRow(rows.slice(top + depth, top + depth + 2)) ? rows[top + depth] : undefined;
  const firstData = top + depth + (units ? 1 : 0);
  const bottom = startOfNotes(rows, firstData, width);
  const names = header[depth - 1].cells;
  // Paged exports repeat the header.
  const data = rows.slice(firstData, bottom).filter((row) => width < 2 || !sameCells(row.cells, names));
  const columns = columnsInUse([...header, ...data]);
  checkWidths(header, data, delimiter);
  checkOneTable(data);
  const asText = (row: Row) => filled(row).join(delimiter === ',' ? ', ' : ' ');
  return {
    titles: rows.slice(0, top).map(asText),
    header,
    isMarked: marked !== undefined,
    units,
    data,
    notes: rows.slice(bottom).map(asText),
    columns,
  };
}

export function countTitles(rows: Row[], width = usualWidth(rows)): number {
  const left = leftEdge(rows);
  let top = 0;
  while (isTitle(rows.slice(top, top + 3), width, left)) top++;
  return top;
}

/** The table's first column, which a title or a note does not move. */
export function leftEdge(rows: Row[]): number {
  return columnsInUse(rows.filter((row) => filled(row).length > 1))[0];
}

export function isRule(row: Row): boolean {
  return filled(row).every((cell) => RULE.test(cell));
}

/** Whether a cell is a number, give or take a sign, a currency and a unit, and is not a year, which may be a heading. */
export function isAmount(cell: string): boolean {
  return STARTS_WITH_NUMBER.test(cell) && !YEAR.test(cell);
}

export function hasValue(cell: string): boolean {
  return !NO_VALUE.test(cell);
}

export function filled(row: Row): string[] {
  return row.cells.filter(Boolean);
}

export function isHeaderLike(row: Row): boolean {
  return !row.cells.some(isAmount);
}

/** The median of the columns spanned by rows with several cells, so that neither notes nor one stray row set it. */
function usualWidth(rows: Row[]): number {
  const spans = rows
    .map(({ cells }) => cells.findLastIndex(Boolean) - cells.findIndex(Boolean) + 1)
    .filter((span) => span > 1)
    .sort((a, b) => a - b);
  // A few stray separators don't make a list into a table.
  if (spans.length * 4 <= rows.length && filled(rows[0]).length === 1) return 1;
  return spans[Math.floor(spans.length / 2)] ?? 1;
}

function isTitle([row, next, third]: Row[], width: number, left: number): boolean {
  if (!next || width === 1) return false;
  const count = filled(row).length;
  const start = row.cells.findIndex(Boolean);
  const isIndented = start > left;
  // Over two columns, `,Sales` is a header with an empty corner.
  if (count === 1) return !isIndented || (width > 2 && isHeaderLike(next));
  // An unquoted title falls apart at its commas, and a line such as `Period:,Q1` has two cells.
  const isOnePiece = row.cells.slice(start, start + count).every(Boolean);
  if (isIndented || !isOnePiece || count > width) return false;
  const isSetApart = next.number > row.number + 1;
  if (count === width) {
    // Only a date and a gap tell `Sales, 2024` from the header of two columns.
    return (
      width === 2 &&
      isSetApart &&
      YEAR.test(row.cells[start + 1]) &&
      isHeaderLike(next) &&
      filled(next).filter(hasValue).length === 2
    );
  }
  const isAboveHeader = isHeaderLike(next) && filled(next).length > count && (count * 2 <= width || count === 2);
  return (
    row.cells[start].endsWith(':') ||
    isAboveHeader ||
    (count * 2 <= width && filled(next).length === 1 && (isSetApart || !third || isHeaderLike(third)))
  );
}

/** A merged heading is saved as its text and then blanks, or as repeats, over a row of names that has amounts below. */
function isGroupRow([groups, names, first]: Row[]): boolean {
  if (!first || !isHeaderLike(names) || isHeaderLike(first)) return false;
  const isValue = (name: string, column: number) => name && !hasValue(name) && isAmount(first.cells[column] ?? '');
  if (names.cells.some(isValue)) return false;
  const isMerged = (name: string, column: number) => {
    const [left, above] = [groups.cells[column - 1], groups.cells[column]];
    const isNew = hasValue(name) && name !== names.cells[column - 1];
    return column > 1 && isNew && left && (!above || above === left) && isAmount(first.cells[column] ?? '');
  };
  return names.cells.some(isMerged);
}

/** Units are short, lie only over amounts, and have no row label. A lone word at the left is a section's name. */
export function isUnitsRow([row, below]: Row[]): boolean {
  if (!below || row.cells.some((cell) => STARTS_WITH_NUMBER.test(cell))) return false;
  const units = [...row.cells.entries()].filter(([, cell]) => hasValue(cell) && !/^units?:?$/i.test(cell));
  const isUnit = ([column, cell]: [number, string]) =>
    cell.length <= 12 && UNIT.test(cell) && STARTS_WITH_NUMBER.test(below.cells[column] ?? '');
  const isSection = units.length === 1 && units[0][0] === below.cells.findIndex(Boolean) && /\p{L}/u.test(units[0][1]);
  return units.length > 0 && units.every(isUnit) && !isSection;
}

/** Notes start at a marked line, a sentence, or a lone cell after a gap. `Service charge,` is a row with no value. */
function startOfNotes(rows: Row[], firstData: number, width: number): number {
  const isLone = (row: Row) => width > 1 && filled(row).length === 1 && !isAmount(filled(row)[0]);
  const isWordy = (cell = '') => cell.split(' ', 3).length === 3;
  // Under a column of phrases, one more is data.
  const isSentence = ({ cells }: Row) =>
    cells.some((cell, column) => cell.endsWith('.') && isWordy(cell) && !isWordy(rows[firstData].cells[column]));
  const spacing = rows[firstData] ? rows[firstData].number - rows[firstData - 1].number : 1;
  let start = rows.length;
  for (let index = rows.length - 1; index > firstData; index--) {
    const row = rows[index];
    const followsGap = row.number - rows[index - 1].number > spacing;
    if (isMarkedNote(row, width) || (isLone(row) && (followsGap || isSentence(row)))) start = index;
    else if (!isLone(row)) break;
  }
  return start;
}

/** A mark can also start a row's label, as in `(a) Wages,120`, and `Source:,Census` can be a property. */
function isMarkedNote(row: Row, width: number): boolean {
  const [first, ...others] = filled(row);
  if (!NOTE_START.test(first) && !SIGN_OFF.test(first)) return false;
  if (others.length === 0 || /:\s*\S/.test(first)) return true;
  return others.length + 1 < width && (first.endsWith(':') || !others.some(isAmount));
}

export function sameCells(a: string[], b: string[]): boolean {
  return a.every((cell, column) => cell === (b[column] ?? '')) && !b.slice(a.length).some(Boolean);
}

function columnsInUse(rows: Row[]): [number, number] {
  return [
    rows.reduce((least, row) => Math.min(least, row.cells.findIndex(Boolean)), Infinity),
    rows.reduce((most, row) => Math.max(most, row.cells.findLastIndex(Boolean) + 1), 0),
  ];
}

/** A row that is too long most likely has an unquoted separator, which puts its later values under the wrong headers. */
function checkWidths(header: Row[], data: Row[], delimiter: string): void {
  const width = Math.max(...header.map((row) => row.cells.length));
  const long = data.find((row) => row.cells.findLastIndex(Boolean) >= width);
  if (!long) return;
  throw new InputError(
    `Row ${long.number} has more cells than the ${width} of the header in row ${header[0].number}; ` +
      `name the extra columns, or put quotes around any cell that holds ${JSON.stringify(delimiter)}.`,
  );
}

/** After a gap, a row of names that lies between rows of amounts is another table's header. */
function checkOneTable(data: Row[]): void {
  const amountColumns = ({ cells }: Row) => [...cells.keys()].filter((column) => isAmount(cells[column]));
  let above: Row | undefined;
  let isAfterGap = false;
  for (const [index, row] of data.slice(0, -1).entries()) {
    isAfterGap ||= index > 0 && row.number > data[index - 1].number + 1;
    if (filled(row).length < 2) continue;
    // With two columns, these could be groups of properties.
    if (isAfterGap && above && isHeaderLike(row) && Math.max(filled(above).length, filled(row).length) > 2) {
      const names = amountColumns(data[index + 1]).map((column) => row.cells[column] ?? '');
      const areHeadings = names.length > 0 && names.every(hasValue) && new Set(names).size === names.length;
      if (areHeadings && amountColumns(above).length > 0) {
        throw new InputError(`Row ${row.number} seems to start a second table; save each table in its own file.`);
      }
    }
    above = row;
    isAfterGap = false;
  }
}
