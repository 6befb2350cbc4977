import type { Field } from '@adduce/tables';
import { type Unit, unitOf } from '@adduce/text';

/** A number for each record of a view. */
export interface Measure {
  name: string;
  unit?: Unit;
  /** What the table's figures were multiplied by, which a claim may leave out. */
  scale: number;
  /** The fields that it reads. */
  fields: Field[];
  /** NaN where there is no value. */
  at(record: number): number;
  /** Its value for several records together, where that is not their sum: a margin is a ratio of sums. */
  pooled?(records: number[]): number;
  /** Whether it is the size of figures that the table has as negative. */
  isSize?: boolean;
  /** For a difference, how to say that it is above 0 (1), below (-1) or 0. */
  signText?(sign: number): string;
  /** The record before, for a measure that reads it too. */
  earlier?(record: number): number | undefined;
}

export const [PERCENT, POINTS, TIMES, DAYS] = ['%', 'pp', '×', 'days'].map((name) => unitOf(name) as Unit);

export const isDate = ({ fields, unit }: Measure) => fields[0].type === 'date' && !unit;

export function sumOver({ at, pooled }: Measure, records: number[]): number {
  return pooled ? pooled(records) : records.reduce((sum, record) => sum + at(record), 0);
}

const SIGNED =
  /chang|varian|growth|diff|delta|δ|yoy|mom\b|\+ ?\/ ?-|\bvs\b|profit|margin|return|temp|^(?:net |operating )?(?:income|earnings|result)\b(?! tax)|\beps\b|ebit|cash flow|balance/i;

/** Accounts show costs as negative, and people speak of their size. So a field with no positive value is read that way. */
export function measureOf(field: Field): Measure {
  const { name, unit, scale, numbers, type } = field;
  const isCost =
    type === 'number' &&
    !SIGNED.test(name) &&
    numbers.some((value) => value < 0) &&
    !numbers.some((value) => value > 0);
  const sign = isCost ? -1 : 1;
  return { name, unit, scale, fields: [field], at: (record) => sign * numbers[record], isSize: isCost };
}

export const unitOfDifference = (unit?: Unit) => (unit === PERCENT ? POINTS : unit);

const quotient = (a: number, b: number) => (b ? a / b : Number.NaN);
export const percentChange = (to: number, from: number) => 100 * quotient(to - from, Math.abs(from));

/** What two numbers can make, for measures and for amounts alike. */
export const ARITHMETIC = {
  plus: { text: (a: string, b: string) => `${a} + ${b}`, of: (a: number, b: number) => a + b },
  minus: { text: (a: string, b: string) => `${a} − ${b}`, of: (a: number, b: number) => a - b },
  times: { text: (a: string, b: string) => `${a} × ${b}`, of: (a: number, b: number) => a * b },
  over: { text: (a: string, b: string) => `${a} ÷ ${b}`, of: quotient },
  growth: { text: (a: string, b: string) => `the change from ${b} to ${a}`, of: percentChange },
};

export type Operator = keyof typeof ARITHMETIC;

/** The result's unit, and what the numbers' result must be multiplied by to be in it. */
export function unitFor(operator: Operator, a?: Unit, b?: Unit): { unit?: Unit; factor: number } {
  if (operator === 'growth') return { unit: PERCENT, factor: 1 };
  if (operator === 'minus') return { unit: unitOfDifference(a), factor: 1 };
  if (operator === 'over')
    return b === PERCENT && a !== b ? { unit: a, factor: 100 } : { unit: a === b ? TIMES : a, factor: 1 };
  if (operator === 'times' && [a, b].includes(PERCENT)) return { unit: a === PERCENT ? b : a, factor: 0.01 };
  return { unit: [a, b].find((unit) => /\p{Sc}/u.test(unit?.symbol ?? '')) ?? a ?? b, factor: 1 };
}

/** Two measures, record by record. The difference of two dates is in days. */
export function combine(operator: Operator, a: Measure, b: Measure): Measure {
  const { text, of } = ARITHMETIC[operator];
  const { unit, factor } = isDate(a) ? { unit: DAYS, factor: 1 } : unitFor(operator, a.unit, b.unit);
  const isRatio = operator === 'over' || operator === 'growth';
  return {
    name: `(${text(a.name, b.name)})`,
    unit,
    scale: operator === 'times' ? a.scale * b.scale : isRatio ? 1 : a.scale,
    fields: [...a.fields, ...b.fields],
    at: (record) => factor * of(a.at(record), b.at(record)),
    signText:
      operator === 'minus'
        ? (sign) =>
            `${a.name} ${(isDate(a) ? ['before', 'on', 'after'] : ['below', 'equal to', 'above'])[sign + 1]} ${b.name}`
        : undefined,
    pooled: isRatio ? (records) => factor * of(sumOver(a, records), sumOver(b, records)) : undefined,
  };
}

/** A measure's value in the record that `before` gives for each. */
export function lagged(measure: Measure, before: Map<number, number>): Measure {
  const earlier = (record: number) => before.get(record);
  return {
    ...measure,
    name: `the earlier ${measure.name}`,
    at: (record) => measure.at(earlier(record) ?? -1),
    earlier,
  };
}

/** Each record's change from the one that `before` gives for it. */
export function stepOf(operator: 'minus' | 'growth', measure: Measure, before: Map<number, number>): Measure {
  return {
    name: `the ${operator === 'growth' ? 'growth' : 'change'} in ${measure.name}`,
    unit: unitFor(operator, measure.unit).unit,
    scale: operator === 'growth' ? 1 : measure.scale,
    fields: measure.fields,
    at: (record) => ARITHMETIC[operator].of(measure.at(record), measure.at(before.get(record) ?? -1)),
    earlier: (record) => before.get(record),
    signText: (sign) => `${['a fall', 'no change', 'a rise'][sign + 1]} in ${measure.name}`,
  };
}

/** The total or mean of each record's group, or with no measure its size. `firsts` has one record of each group. */
export function grouped(
  by: Field,
  records: number[],
  measure?: Measure,
  isMean = false,
): Measure & { firsts: number[] } {
  const groups = new Map<string, { first: number; total: number; size: number }>();
  for (const record of records) {
    const group = groups.get(by.texts[record]) ?? { first: record, total: 0, size: 0 };
    group.size++;
    group.total += measure ? measure.at(record) : 1;
    groups.set(by.texts[record], group);
  }
  return {
    name: `${measure ? `${isMean ? 'average' : 'total'} ${measure.name}` : 'count'} by ${by.name}`,
    unit: measure?.unit,
    scale: measure?.scale ?? 1,
    fields: [...(measure?.fields ?? []), by],
    at(record) {
      const { total = Number.NaN, size = 1 } = groups.get(by.texts[record]) ?? {};
      return measure && isMean ? total / size : total;
    },
    firsts: [...groups.values()].map(({ first }) => first),
  };
}
