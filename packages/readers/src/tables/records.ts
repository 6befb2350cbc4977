import { checkCellCount } from '../rows.js';
import type { Sheet } from './sheet.js';
import { flatEntries, valuesRow } from './values.js';

/** Records as a spreadsheet shows them: every field's name in row 1, and a record a row. */
export function recordsSheet(records: Record<string, unknown>[]): Sheet {
  const columns = new Map<string, number>();
  const valued = new Set<string>();
  const lists = records.map((record) => {
    const values: unknown[] = [];
    for (const [name, value] of flatEntries(record)) {
      const column = columns.get(name) ?? columns.size;
      if (column === columns.size) checkCellCount((records.length + 1) * columns.set(name, column).size);
      if (value !== null && value !== undefined) valued.add(name);
      values[column] = value;
    }
    return values;
  });
  // A null in place of an inner record is not a column of its own.
  const groups = new Set(
    [...valued].flatMap((name) => [...name.matchAll(/ /g)].map(({ index }) => name.slice(0, index))),
  );
  const kept = [...columns].filter(([name]) => valued.has(name) || !groups.has(name));
  return headedSheet(
    kept.map(([name]) => name),
    kept.length === columns.size ? lists : lists.map((values) => kept.map(([, column]) => values[column])),
  );
}

export function headedSheet(header: unknown[], lists: unknown[][]): Sheet {
  return { ...listsSheet([header, ...lists]), marked: new Set([1]) };
}

export function listsSheet(lists: unknown[][]): Sheet {
  checkCellCount(lists.length * lists.reduce((most, { length }) => Math.max(most, length), 0));
  return { rows: lists.map((values, index) => valuesRow(values, index + 1)) };
}
