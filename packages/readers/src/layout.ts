import { InputError } from '@adduce/verdict';
import type { Row } from './rows.js';

/** A sheet's rows, sorted by the part that they play. */
export interface Layout {
  titles: string[];
  /** One row, or a row of group headings and the row below it. */
  header: Row[];
  data: Row[];
  notes: string[];
  /** The first column in use, and the one after the last. */
  columns: [number, number];
}

const NOTE_START = /^(?:(?:sources?|notes?|n\.?b\.?|key)\s*:|(?:[*†‡¹²³]+|#\s|\[\w\]|\(\w\))\s*\p{L})/iu;
const SIGN_OFF = /^(?:(?:generated|exported|printed|prepared|downloaded|last updated)\b.*\d|©|\(?\d+ rows?\b|end of )/i;
const YEAR = /^(?:19|20)\d\d(?![\d.,])/;

/** Finds the table among a sheet's rows: titles lie above it, and notes below. */
export function findLayout(rows: Row[], delimiter: string): Layout {
  if (rows.length === 0) throw new InputError('The table is empty.');
  const width = usualWidth(rows);
  let top = 0;
  while (top < rows.length - 1 && isTitle(rows[top], rows[top + 1], width)) top++;
  const depth = isGroupRow(rows.slice(top, top + 3)) ? 2 : 1;
  const header = rows.slice(top, top + depth);
  const bottom = startOfNotes(rows, top + depth, width);
  const names = header[depth - 1].cells;
  // Paged exports repeat the header.
  const data = rows.slice(top + depth, bottom).filter((row) => width < 2 || !sameCells(row.cells, names));
  const columns = columnsInUse([...header, ...data]);
  checkWidths(header, data, delimiter);
  checkOneTable(data);
  const asText = (row: Row) => filled(row).join(delimiter === ',' ? ', ' : ' ');
  return { titles: rows.slice(0, top).map(asText), header, data, notes: rows.slice(bottom).map(asText), columns };
}

/** Whether a cell is a number, give or take a sign, a currency and a unit, and is not a year, which may be a heading. */
export function isAmount(cell: string): boolean {
  return /^[^\p{L}\d]*\d/u.test(cell) && !YEAR.test(cell);
}

function filled(row: Row): string[] {
  return row.cells.filter(Boolean);
}

function isHeaderLike(row: Row): boolean {
  return !row.cells.some(isAmount);
}

/** The median of the columns spanned by rows with several cells, so that neither notes nor one stray row set it. */
function usualWidth(rows: Row[]): number {
  const spans = rows
    .map(({ cells }) => cells.findLastIndex(Boolean) - cells.findIndex(Boolean) + 1)
    .filter((span) => span > 1)
    .sort((a, b) => a - b);
  return spans[Math.floor(spans.length / 2)] ?? 1;
}

function isTitle(row: Row, next: Row, width: number): boolean {
  const count = filled(row).length;
  const start = row.cells.findIndex(Boolean);
  const isIndented = start > next.cells.findIndex(Boolean);
  if (width === 1) return false;
  // Over two columns, `,Sales` is a header with an empty corner.
  if (count === 1) return !isIndented || (width > 2 && isHeaderLike(next));
  // An unquoted title falls apart at its commas, and a line such as `Period:,Q1` has two cells.
  const isOnePiece = row.cells.slice(start, start + count).every(Boolean);
  if (isIndented || !isOnePiece || count >= width) return false;
  const isSetApart = next.number > row.number + 1 && count * 2 <= width;
  const isAboveHeader = isHeaderLike(next) && filled(next).length > count && (count * 2 <= width || count === 2);
  return row.cells[start].endsWith(':') || isAboveHeader || (isSetApart && filled(next).length === 1);
}

/** A merged heading is saved as its text and then blanks, or as repeats, over a row of names that has amounts below. */
function isGroupRow([groups, names, first]: Row[]): boolean {
  if (!first || !isHeaderLike(names) || isHeaderLike(first)) return false;
  const isMerged = (name: string, column: number) => {
    const [left, above] = [groups.cells[column - 1], groups.cells[column]];
    return column > 1 && name && left && (!above || above === left) && isAmount(first.cells[column] ?? '');
  };
  return names.cells.some(isMerged);
}

/** Notes start at a marked line, a sentence, or a lone cell after a gap. `Service charge,` is a row with no value. */
function startOfNotes(rows: Row[], firstData: number, width: number): number {
  const isMarked = (row: Row) => {
    const [first, ...others] = filled(row);
    if (width === 2 && first.endsWith(':') && others.length > 0) return false;
    const couldBeData =
      others.length + 1 >= width ? !/:\s*\S/.test(first) : others.some((cell) => isAmount(cell) && /^\W/.test(first));
    return (NOTE_START.test(first) || SIGN_OFF.test(first)) && !couldBeData;
  };
  const isLone = (row: Row) => width > 1 && filled(row).length === 1 && !isAmount(filled(row)[0]);
  const isSentence = (row: Row) => /\S+\s+\S+\s+\S+\.$/.test(filled(row)[0].slice(-200));
  const spacing = rows[firstData] ? rows[firstData].number - rows[firstData - 1].number : 1;
  let start = rows.length;
  for (let index = rows.length - 1; index > firstData; index--) {
    const row = rows[index];
    const followsGap = row.number - rows[index - 1].number > spacing;
    if (isMarked(row) || (isLone(row) && (followsGap || isSentence(row)))) start = index;
    else if (!isLone(row)) break;
  }
  return start;
}

function sameCells(a: string[], b: string[]): boolean {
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

/** After a gap, words in every column that holds amounts, with amounts below them, are another table's header. */
function checkOneTable(data: Row[]): void {
  let last: Row | undefined;
  let isAfterGap = false;
  for (const [index, row] of data.entries()) {
    isAfterGap ||= index > 0 && row.number > data[index - 1].number + 1;
    if (filled(row).length < 2) continue;
    const [above, below] = [last, data[index + 1]];
    if (isAfterGap && above && below && isHeaderLike(row)) {
      const overAmounts = row.cells.filter((_, column) => isAmount(below.cells[column] ?? ''));
      const underAmounts = row.cells.filter((_, column) => isAmount(above.cells[column] ?? ''));
      const areNames = (cells: string[]) =>
        cells.every((cell) => /^(?!n\/?a$|null$|none$|tb[cd]$).*[\p{L}\d]/iu.test(cell));
      const isNewHeader =
        overAmounts.length > 0 &&
        underAmounts.length > 0 &&
        areNames(overAmounts) &&
        new Set(overAmounts).size === overAmounts.length;
      if (isNewHeader && Math.max(filled(above).length, filled(row).length) > 2) {
        throw new InputError(`Row ${row.number} seems to start a second table; save each table in its own file.`);
      }
    }
    last = row;
    isAfterGap = false;
  }
}
