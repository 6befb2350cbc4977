import type { Cell, Field } from '@adduce/tables';
import type { Unit } from '@adduce/text';
import type { Rows } from './conditions.js';
import { ARITHMETIC, DAYS, isDate, type Measure, type Operator, sumOver, unitFor } from './measures.js';

/** One number that is worked out from a table. */
export interface Amount {
  name: string;
  /** NaN if it can't be worked out, and `lacks` then says why. */
  value: number;
  lacks?: string;
  unit?: Unit;
  scale: number;
  isDate?: boolean;
  cells(): Cell[];
}

export function cellsOf(fields: Field[], records: number[]): Cell[] {
  return records.flatMap((record) => fields.flatMap((field) => field.cellOf(record) ?? []));
}

export const EMPTY_CELL = 'A cell that the claim needs is empty.';

/** Folds the values of the cells that are filled, and gives NaN if none is. */
function ofFilled(fold: (result: number, value: number, index: number) => number) {
  return ({ at }: Measure, records: number[]) => {
    const values = records.map(at).filter((value) => !Number.isNaN(value));
    return values.length ? values.reduce(fold) : Number.NaN;
  };
}

/** A sum needs every cell, since an empty one is not 0. */
export const AGGREGATES = {
  value: (measure, [record]) => measure.at(record),
  total: sumOver,
  average: ofFilled((mean, value, index) => mean + (value - mean) / (index + 1)),
  highest: ofFilled((a, b) => Math.max(a, b)),
  lowest: ofFilled((a, b) => Math.min(a, b)),
  last: (measure, records) => measure.at(records[records.length - 1]),
} satisfies Record<string, (measure: Measure, records: number[]) => number>;

export type Aggregate = keyof typeof AGGREGATES;

export function aggregate(how: Aggregate, measure: Measure, { name, records, fields, lacks }: Rows): Amount {
  const partial = how === 'last' ? undefined : lacks;
  const isFirst = measure.earlier && how === 'value' && measure.earlier(records[0]) === undefined;
  const missing = records.length
    ? isFirst
      ? `The table has no period before ${name}.`
      : partial
    : (lacks ?? `The table has nothing for ${name}.`);
  const value = missing ? Number.NaN : AGGREGATES[how](measure, records);
  const read = () => [...new Set(records.flatMap((record) => [record, measure.earlier?.(record) ?? record]))];
  return {
    name: `${how === 'value' ? '' : `${how} `}${measure.name}${name && ` for ${name}`}`,
    value,
    lacks: missing ?? (Number.isNaN(value) ? EMPTY_CELL : undefined),
    unit: measure.unit,
    scale: measure.scale,
    isDate: isDate(measure),
    cells: () => [...cellsOf(measure.fields, read()), ...cellsOf(fields, records)],
  };
}

/** As `aggregate`, but a single record is just its value. */
export const amountOver = (how: Aggregate, measure: Measure, rows: Rows) =>
  aggregate(rows.records.length === 1 ? 'value' : how, measure, rows);

function counted(name: string, value: number, { records, fields, lacks }: Rows): Amount {
  return { name, value: lacks ? Number.NaN : value, lacks, scale: 1, cells: () => cellsOf(fields, records) };
}

export const count = (rows: Rows) => counted(`the count of ${rows.name || 'all'}`, rows.records.length, rows);

export function distinct(field: Field, rows: Rows): Amount {
  const values = new Set(rows.records.map((record) => field.texts[record]).filter(Boolean));
  const name = `the count of different ${field.name}${rows.name && ` for ${rows.name}`}`;
  return counted(name, values.size, { ...rows, fields: [field, ...rows.fields] });
}

/** The longest run of the rows in `order`, or with `first`, the first run. */
export function streak(rows: Rows, order: number[], first = false): Amount {
  const members = new Set(rows.records);
  const runs = order
    .map((record) => (members.has(record) ? 'x' : ' '))
    .join('')
    .trim()
    .split(/ +/);
  const length = first ? runs[0].length : runs.reduce((most, run) => Math.max(most, run.length), 0);
  return counted(`the ${first ? 'first' : 'longest'} run of ${rows.name}`, length, rows);
}

export function calculate(operator: Operator, a: Amount, b: Amount): Amount {
  const { text, of } = ARITHMETIC[operator];
  const { unit, factor } = a.isDate ? { unit: DAYS, factor: 1 } : unitFor(operator, a.unit, b.unit);
  const value = factor * of(a.value, b.value);
  return {
    name: text(a.name, b.name),
    value,
    lacks: a.lacks ?? b.lacks ?? (Number.isNaN(value) ? 'The claim needs a division by zero.' : undefined),
    unit,
    scale: operator === 'over' || operator === 'growth' ? 1 : a.scale,
    cells: () => [...a.cells(), ...b.cells()],
  };
}
