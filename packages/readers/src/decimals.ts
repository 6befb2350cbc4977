import { InputError } from '@adduce/verdict';
import type { Row } from './rows.js';

type Mark = 'comma' | 'point';

/** A cell that holds one number, perhaps with a sign, a currency or a unit. */
const NUMBER_CELL = /^([^\d\p{L}[.,]{0,4}|[A-Z]{3} )(\d[\d.,'’\s]{0,30}\d)(\D{0,40})$/u;
const WITH_DECIMAL_COMMA = /^(?:\d+|[1-9]\d{0,2}(?:[.'’\s]\d{3})+)(?:,\d+)?$/;
const WITH_DECIMAL_POINT = /^(?:\d+|[1-9]\d{0,2}(?:[,'’\s]\d{3})+)(?:\.\d+)?$/;
/** `2,3,7` or `10.0.0.1`: the marks in such a column are not decimal. */
const LIST = /^\d+(?:(?:,\d+){2,}|(?:\.\d+){3,})$/;
/** `12 500` or `12'500.5`, which would be read as 12. */
const SPACED = /^[1-9]\d{0,2}(?:['’\s]\d{3})+(?:\.\d+)?$/;
const FULL_WIDTH = /^[０-９．，－＋％￥＄]+$/;

/** Writes numbers as English does: with ASCII digits, a decimal point, and commas between thousands. */
export function withDecimalPoints(rows: Row[], delimiter: string): Row[] {
  const narrowed = mapCells(rows, (cell) => (FULL_WIDTH.test(cell) ? cell.normalize('NFKC') : cell));
  return mapCells(settleMarks(narrowed, delimiter), (cell) =>
    /\d['’\s]\d{3}/.test(cell)
      ? rewrite(cell, (digits) => (SPACED.test(digits) ? digits.replace(/[^\d.]/g, ',') : digits))
      : cell,
  );
}

/** Copies only the rows that change, since a table may have a million. */
function mapCells(rows: Row[], change: (cell: string) => string): Row[] {
  return rows.map((row) =>
    row.cells.some((cell) => change(cell) !== cell) ? { ...row, cells: row.cells.map(change) } : row,
  );
}

/**
 * Rewrites decimal commas as English does (`1.234,5` becomes `1,234.5`). `1,150` could be either, so it follows its
 * column, or failing that the table. With no such lead it is English, unless the file is separated by semicolons,
 * which is how spreadsheets save decimal commas: then it is refused.
 */
function settleMarks(rows: Row[], delimiter: string): Row[] {
  const shown: Set<Mark | 'list'>[] = [];
  for (const { cells, isNumber } of rows) {
    for (const [column, cell] of cells.entries()) {
      const style = isNumber?.[column] ? undefined : styleOf(cell);
      shown[column] ??= new Set();
      if (style && style !== 'either') shown[column].add(style);
    }
  }
  const numeric = shown.filter((styles) => !styles.has('list'));
  const inTable = new Set(numeric.flatMap((styles) => [...styles]));
  // Beside decimal points in a comma-separated file, a quoted "1,2" is a pair.
  if (delimiter === ',' && inTable.has('point')) return rows;
  if (delimiter !== ';' && !inTable.has('comma')) return rows;

  const countOf = (column: number, style: string) =>
    rows.filter(({ cells }) => styleOf(cells[column] ?? '') === style).length;
  const leads = shown.map((styles, column) => {
    if (delimiter !== ',') return onlyOne(styles) ?? onlyOne(inTable);
    // Here `1,2` may be a pair or a slip, which must not divide the figures around it by 1,000.
    return countOf(column, 'comma') >= countOf(column, 'either') ? 'comma' : undefined;
  });

  return rows.map(({ number, cells, isNumber }) => ({
    number,
    cells: cells.map((cell, column) => {
      const style = shown[column].has('list') || isNumber?.[column] ? undefined : styleOf(cell);
      const mark = style === 'either' ? leads[column] : style;
      if (style === 'either' && !mark) throw ambiguous(cell, number);
      return mark === 'comma' ? rewrite(cell, (digits) => digits.replace(/\D/g, (m) => (m === ',' ? '.' : ','))) : cell;
    }),
  }));
}

function styleOf(cell: string): Mark | 'either' | 'list' | undefined {
  const digits = NUMBER_CELL.exec(cell)?.[2];
  if (!digits || !/[.,]/.test(digits)) return undefined;
  const [comma, point] = [WITH_DECIMAL_COMMA.test(digits), WITH_DECIMAL_POINT.test(digits)];
  if (comma) return point ? 'either' : 'comma';
  if (point) return 'point';
  return LIST.test(digits) ? 'list' : undefined;
}

function onlyOne<T>(values: Set<T>): T | undefined {
  return values.size === 1 ? [...values][0] : undefined;
}

function rewrite(cell: string, change: (digits: string) => string): string {
  return cell.replace(NUMBER_CELL, (_, before, digits, after) => before + change(digits) + after);
}

function ambiguous(cell: string, row: number): InputError {
  const whole = rewrite(cell, (digits) => digits.replace(/\D/, ''));
  const decimal = rewrite(cell, (digits) => `${digits.replace(/\D/, '.')}0`);
  return new InputError(`Row ${row} has "${cell}", which could mean ${whole} or ${decimal}; write it as one of those.`);
}
