import { type Cell, type Field, type Table, viewsOf } from '@adduce/tables';

/** `at` is the name with its preposition. `value` is NaN unless the cell is one plain number. */
export type Point = { name: string; at: string; value: number; cell: Cell; record: number };

/** Like values that a claim can name: those of a column, or of a row across periods. */
export interface Series {
  subject: string;
  /** What a point is, such as "region". */
  noun: string;
  field: Field;
  /** Whether the points are periods, the earliest first. */
  timed: boolean;
  points: Point[];
  /** A column's total, where it is the sum of the points. */
  total?: Point;
  additive: boolean;
  /** Columns whose values divide the points into groups. */
  groups: Field[];
}

const MONTH =
  '(?:jan|feb)(?:r?uary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|(?:sept?|oct|nov|dec)(?:[eo]m?ber)?';
const PART = String.raw`(?:(?:\d\d? )?(?:${MONTH})(?:-\d\d)?|[qh][1-4]|(?:fy ?)?(?:19|20)\d\d(?:[-/]\d\d)?|fy ?\d\d(?:/\d\d)?)`;
const PERIOD = new RegExp(String.raw`\b${PART}(?:[ -]${PART})*\b`, 'i');
const UNIT = /[([].*?[)\]]|\p{Sc}(?:k|m|bn|'?000)?(?![\w/])|%|\b(?:pct|usd|gbp|eur)\b/giu;
// A bracketed amount is left out: a cost shown as (480) and then (500) can be said to rise or to fall.
const PLAIN = /^[-+−]?\p{Sc}?\d+(?:,\d{3})*(?:\.\d+)? ?(?:%|k|m|bn|x)?$/iu;
const ORDINAL =
  /\b(?:rank|pos|position|place|no|id|code|year|week|round|game|pick|draw|lane|episode|season|series|grid)$|^(?:number|order|car)$/i;
// Headers that make no subject once their unit and period are gone.
const UNWIELDY = /^\p{Sc}\/|^% of|\b(?:ended|ending|(?:months|weeks) to)\b|.{45}/iu;
const RATE = /\b(?:avg|average|mean|median|rate|rating|ratio|price|per|age|score|index|min|max)\b|\//i;

export const sum = (points: Point[]) => points.reduce((total, { value }) => total + value, 0);
export const isPercent = ({ field }: Series) => field.unit?.dimension === 'percent';
const distinct = (texts: string[]) => new Set(texts.map((text) => text.toLowerCase())).size;
const spaced = (name: string) => name.replaceAll('_', ' ');
export const periodOf = ({ name, period }: Field) => (period && PERIOD.exec(spaced(name))?.[0]) || '';
export const startOf = ({ period }: Field) => (period?.year ?? 0) * 12 + (period?.months?.[0] ?? 0);
export const spanOf = ({ period }: Field) => (period?.months ? period.months[1] - period.months[0] : 11);

/** A header without its unit or period, as it would stand inside a sentence. */
export function wordsOf(field: Field): string {
  const words = spaced(field.name).replace(periodOf(field), '').replace(UNIT, '').replace(/\s+/g, ' ');
  return words
    .replace(/^\W+|\W+$|(?:^| )(?:in|(?:as )?at) $/gi, '')
    .replace(/^[A-Z](?=[a-z]+\b)/, (first) => first.toLowerCase());
}

function pointOf(field: Field, record: number, name: string, preposition: string): Point {
  const value = PLAIN.test(field.texts[record]) ? field.numbers[record] : Number.NaN;
  return { name, at: `${preposition} ${name}`, value, cell: field.cellOf(record) as Cell, record };
}

/** None where the items are out of order, as months with no year are when they pass December. */
function inTime<T>(items: T[], start: (item: T) => number): T[] {
  const rises = (list: T[]) => list.every((item, at) => !at || start(item) > start(list[at - 1]));
  return [items, items.toReversed()].find(rises) ?? [];
}

/** Whether cells hold one kind of amount. Those of a list of specifications don't, and years aren't amounts. */
function isMeasure({ type, name }: Field, texts: string[]): boolean {
  const marks = texts.filter(Boolean).map((text) => text.replace(/[-+−\d.,()\s]|(?:k|m|bn)$/gi, ''));
  const areYears = texts.every((text) => /^(?:19\d\d|20[0-2]\d)?$/.test(text));
  return type === 'number' && !UNWIELDY.test(name) && !areYears && (distinct(marks) === 1 || PERIOD.test(name));
}

export function seriesOf(table: Table): Series[] {
  const [{ fields, data, totals, time, turned }, across] = viewsOf(table);
  const textsOf = ({ texts }: Field) => data.map((record) => texts[record]);
  const isFull = (field: Field) => field.cellOf(0) && textsOf(field).every((text) => text && text.length <= 40);
  const words = fields.filter((field) => field.type === 'text' && isFull(field));
  const label = time ?? words.find((field) => distinct(textsOf(field)) === data.length);
  if (turned || !label) return [];
  const noun = time ? 'period' : /^[a-z]+(?: [a-z]+)?$/.test(wordsOf(label)) ? wordsOf(label) : 'item';
  const nameOf = (record: number) =>
    `${!time && label.texts[record].length < 3 ? `${noun} ` : ''}${label.texts[record]}`;
  const groups = words.filter((field) => wordsOf(field) && distinct(textsOf(field)) < data.length);
  const amounts = fields.filter((field) => isMeasure(field, textsOf(field)) && !ORDINAL.test(wordsOf(field)));
  const adds = ({ unit, name }: Field) => unit?.dimension !== 'percent' && !RATE.test(spaced(name));

  const rowsHaveUnits = textsOf(label).some((text) => /%|\p{Sc}|\((?:kg|g|mm|cm|km|h|hrs|days)\)/u.test(text));
  const columns = (rowsHaveUnits ? [] : amounts).flatMap((field): Series[] => {
    const preposition = (record: number) => (!time ? 'for' : time.periods?.[record]?.days ? 'on' : 'in');
    const point = (record: number) => pointOf(field, record, nameOf(record), preposition(record));
    const points = (time ? inTime(data, (record) => time.numbers[record]) : data).map(point);
    const total = totals.map(point).find(({ value }) => Math.abs(value / sum(points) - 1) < 1e-9);
    // Under a bare period, the rows may be unlike lines of a statement, unless they add up.
    if (!wordsOf(field) && !total) return [];
    const subject = `${wordsOf(field) ? '' : 'the '}${periodOf(field)} ${wordsOf(field) || 'figure'}`.trim();
    const additive = adds(field) && (Boolean(total) || !totals.length);
    return [{ subject, noun, field, timed: Boolean(time), points, total, additive, groups }];
  });

  const dated = time ? [] : amounts.filter(periodOf);
  const keyOf = (field: Field) => [wordsOf(field), spanOf(field), field.unit?.symbol].join();
  const rows = [...new Set(dated.map(keyOf))].flatMap((key) => {
    const alike = dated.filter((field) => keyOf(field) === key);
    const run = inTime(alike, startOf);
    return (run.length > 1 ? data : []).flatMap((record): Series[] => {
      const measure = wordsOf(run[0]);
      const points = run.map((column) => pointOf(column, record, periodOf(column), 'in'));
      // A line of a statement has a unit of its own, which the turned view knows.
      const line = across?.fields.find((each) => each.cellOf(0)?.row === points[0].cell.row);
      const field = measure ? run[0] : line;
      if (!field || (!measure && (field.period || !points.every(({ value }) => field.numbers.includes(value)))))
        return [];
      const subject = measure ? `${measure} for ${nameOf(record)}` : wordsOf(field);
      return [{ subject, noun: 'period', field, timed: true, points, additive: adds(field), groups: [] }];
    });
  });
  const all = [...columns, ...rows].filter(({ subject, points }) => subject && points.length > 1);
  return all.filter((one) => !all.some((other) => other !== one && other.subject === one.subject));
}
