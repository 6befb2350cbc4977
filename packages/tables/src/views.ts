import { isWithin, type Period } from '@adduce/text';
import { type Field, readAmount, readField, statedUnit } from './field.js';
import { innerFields } from './inner-fields.js';
import { mostly } from './kind.js';
import { structureOf, TOTAL } from './structure.js';
import type { Table } from './table.js';
import { turnedFields, UNITS } from './turn.js';

/** A table as records with typed fields. In a turned view, each column is a record and each row a field. */
export interface View {
  turned: boolean;
  fields: Field[];
  /** The records that hold data, and those that are totals or subtotals, which a claim can name but a sum must skip. */
  data: number[];
  totals: number[];
  /** The field that makes the records a series in time: each has a period of its own, or a step such as "Week 3". */
  time?: Field;
  /** Where the records are several series, one for each value of `key`. */
  panel?: { time: Field; key: Field };
}

const [MOST_TURNED, MOST_PROPERTIES] = [100, 1000];
const LISTS_MEASURES =
  /^(?:feature|spec\w*|item|line(?: item)?|metric|measure|attribute|parameter|characteristic|variable|property|kpi|indicator)?s?$/i;
const STEP = '(?:w|wk|week|p|period|d|day|m|month|sprint|y|yr|year|cycle|hour|epoch)';
const [STEPS, NAMES_STEPS] = [
  `^(?:(?:\\d{4}-)?${STEP} ?\\d+|(?:mon|tue|wed|thu|fri|sat|sun)\\w*)$`,
  `^${STEP}(?:$|[ _](?:no|num|#))`,
].map((source) => new RegExp(source, 'i'));

const views = new WeakMap<Table, View[]>();

/** The ways in which a table can be read: upright, turned, or both. It is read once. */
export function viewsOf(table: Table): View[] {
  if (!views.has(table)) views.set(table, readViews(table));
  return views.get(table) as View[];
}

function readViews(table: Table): View[] {
  const { header, rows, sections } = structureOf(table);
  const stated = statedUnit(
    [table.caption, header[0], ...sections.filter((name) => /^\(/.test(name ?? '')).slice(0, 1)].join(' '),
  );
  const textAt = (row: number, column: number) => table.rows[row][column];

  const turn = (label: number, columns: number[]) => {
    const fields = turnedFields({ header, rows, sections, cells: table.rows }, label, columns, stated);
    const [names] = fields;
    return viewOf(true, fields, (at) => TOTAL.test(names.texts[at]) || (names.type === 'date' && !names.periods?.[at]));
  };
  if (table.kind === 'entity' && header.length === 2 && rows.length <= MOST_PROPERTIES) return [turn(0, [1])];

  // "Average" may be a rating, and "All Saints" a school. So such a name must come first in its row, and near an end.
  const isTotal = rows.map((row, record) => {
    const labels = table.rows[row]
      .filter(Boolean)
      .slice(0, 2)
      .filter((text) => !readAmount(text));
    const isAtEnd = record === 0 || record >= rows.length - 2;
    return labels.some((text, place) => TOTAL.test(text) && (/total/i.test(text) || (place === 0 && isAtEnd)));
  });
  const fields = header.map((name, column) => {
    const cells = rows.map((row) => textAt(row, column));
    return readField(name, cells, (record) => ({ row: rows[record], column }), stated);
  });
  const grouping = sections.some(Boolean)
    ? [
        readField(
          '',
          sections.map((name) => name ?? ''),
          () => undefined,
        ),
      ]
    : [];
  const upright = viewOf(false, [...fields, ...grouping, ...fields.flatMap(innerFields)], (record) => isTotal[record]);

  const amounts = [...fields.keys()].filter((column) => column > 0 && fields[column].type === 'number');
  const label = fields.findIndex(({ type }) => type === 'text');
  const dated = amounts.filter((column) => fields[column].period);
  const { unit } = fields[amounts[0]] ?? {};
  const alike =
    (unit || table.kind === 'matrix' || amounts.length === header.length - 1) &&
    amounts.length >= 3 &&
    mostly(amounts, (column) => fields[column].unit === unit);
  if (label < 0 || rows.length > MOST_TURNED) return [upright];
  const others = [...header.keys()].filter(
    (column) => column > 0 && (!UNITS.test(header[column]) || amounts.includes(column)),
  );
  if (label === 0 && LISTS_MEASURES.test(header[0]) && dated.length < 2 && others.length)
    return [upright, turn(0, others)];
  const isList = header.length === 2 && amounts.length === 1;
  return alike || dated.length >= 2 || isList ? [upright, turn(label, amounts)] : [upright];
}

function viewOf(turned: boolean, fields: Field[], isLabelledTotal: (record: number) => boolean): View {
  const records = [...fields[0].texts.keys()];
  // A year among its own quarters, or a half among its months, is their total.
  const dates = records.length <= MOST_TURNED ? (fields[0].periods ?? []) : [];
  const sumsOthers = (own?: Period) =>
    own &&
    !own.days &&
    dates.some((other) => other?.months && !other.days && isWithin(other, own) && !isWithin(own, other));
  const isTotal = (record: number) => isLabelledTotal(record) || sumsOthers(dates[record]);
  const [data, totals] = [records.filter((record) => !isTotal(record)), records.filter(isTotal)];

  const isTime = ({ type, name, texts }: Field) =>
    type === 'date' || NAMES_STEPS.test(name) || data.every((record) => STEPS.test(texts[record]));
  const count = (...some: Field[]) =>
    new Set(data.map((record) => some.map(({ texts }) => texts[record]).join('\n'))).size;
  if (data.length < 2) return { turned, fields, data, totals };
  if (isTime(fields[0]) && count(fields[0]) === data.length) return { turned, fields, data, totals, time: fields[0] };
  const [time, key] = fields.slice(0, 2).sort((a, b) => Number(isTime(b)) - Number(isTime(a)));
  const isPanel =
    key?.type === 'text' &&
    isTime(time) &&
    count(time) * count(key) <= 1.2 * data.length &&
    count(time, key) === data.length;
  return { turned, fields, data, totals, panel: isPanel ? { time, key } : undefined };
}
