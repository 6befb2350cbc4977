import type { Field } from '@adduce/tables';
import { daysOf, isWithin, type Period } from '@adduce/text';
import { agrees, type Claimed, conversion } from './agree.js';
import type { Measure } from './measures.js';

/** A test of one record. */
export interface Condition {
  name: string;
  fields: Field[];
  /** Undefined where a cell that it needs is empty. */
  test(record: number): boolean | undefined;
  /** The record before, for a condition that reads it too. */
  earlier?: Measure['earlier'];
}

const known = (value: number, test: (value: number) => boolean) => (Number.isNaN(value) ? undefined : test(value));

export function isOneOf(field: Field, values: Set<string>): Condition {
  const { texts } = field;
  const name = [...values].slice(0, 3).join(' or ') + (values.size > 3 ? ' or the like' : '');
  return { name, fields: [field], test: (record) => (texts[record] ? values.has(texts[record]) : undefined) };
}

/** A flag that is set, a number that is not 0, or any other cell that is filled in. */
export function has(field: Field): Condition {
  const { type, numbers, texts, name } = field;
  const isCounted = type === 'flag' || type === 'number';
  return {
    name: `${type === 'flag' ? 'yes for' : 'some'} ${name}`,
    fields: [field],
    test: (record) => (isCounted ? known(numbers[record], Boolean) : !/^(?:none)?$/i.test(texts[record])),
  };
}

export type Timing = 'in' | 'before' | 'after' | 'since' | 'by';

/** With `last`, from the start of `period` to the end of that. */
export function during(field: Field, name: string, timing: Timing, period: Period, last?: Period): Condition {
  function holds(own: Period): boolean {
    // A statement's column for "31 March 2024" or "2024" is also what a claim means by the other.
    if (timing === 'in' && !last)
      return isWithin(own, period) || (!own.months && Boolean(period.days) && own.year === period.year);
    const year = own.year ?? period.year;
    const [[from, to], [start, end]] = [daysOf(own, year), daysOf(period, year)];
    if (last) return from >= start && to <= daysOf(last, year)[1];
    return { in: false, before: to < start, after: from > end, since: from >= start, by: to <= end }[timing];
  }
  // Records share their periods, and far fewer periods than records need testing.
  const results = new Map<Period | undefined, boolean | undefined>();
  return {
    name,
    fields: [field],
    test(record) {
      const own = field.periods?.[record];
      if (!results.has(own)) results.set(own, own && holds(own));
      return results.get(own);
    },
  };
}

const SAMPLED = 200;

/** The middle of a measure's first sizes, by which to tell what scale a claim is in. */
function typicalSize({ at, fields }: Measure): number {
  const count = Math.min(SAMPLED, fields[0].texts.length);
  const sizes = Float64Array.from({ length: count }, (_, record) => Math.abs(at(record))).filter((size) => size > 0);
  return sizes.sort()[sizes.length >> 1] ?? 1;
}

/** The same condition, which tests each of `size` records at most once. */
export function remembered(condition: Condition, size: number): Condition {
  const results = [undefined, false, true];
  const seen = new Uint8Array(size);
  return {
    ...condition,
    test(record) {
      seen[record] ||= 1 + results.indexOf(condition.test(record));
      return results[seen[record] - 1];
    },
  };
}

export function meets(measure: Measure, claimed: Claimed): Condition {
  const factor = conversion(claimed, measure, typicalSize(measure)) ?? Number.NaN;
  const test = (value: number) => agrees(value, claimed, factor);
  return {
    name: `${measure.name} ${claimed.text}`,
    fields: measure.fields,
    test: (record) => known(measure.at(record), test),
  };
}

export function hasSign(measure: Measure, sign: number): Condition {
  const name = measure.signText?.(sign) ?? `${measure.name} ${['below 0', '0', 'above 0'][sign + 1]}`;
  return {
    name,
    fields: measure.fields,
    earlier: measure.earlier,
    test: (record) => known(measure.at(record), (value) => Math.sign(value) === sign),
  };
}

/** The records in `place`, from 1, among `records`: from the highest if `direction` is 1, and the lowest if it is -1. */
export function ranks(measure: Measure, records: number[], direction: number, place = 1, orBetter = false): Condition {
  const values = new Float64Array(records.length);
  const among = new Uint8Array(measure.fields[0].texts.length);
  let filled = 0;
  for (const record of records) {
    const value = direction * measure.at(record);
    if (!Number.isNaN(value)) values[filled++] = value;
    among[record] = 1;
  }
  const own = values.subarray(0, filled);
  const wanted = place === 1 ? own.reduce((a, b) => Math.max(a, b), -Infinity) : own.sort().at(-place);
  return {
    name: `${place > 1 && !orBetter ? `place ${place} from ` : ''}the ${orBetter ? `${place} ` : ''}${direction > 0 ? 'highest' : 'lowest'} ${measure.name}`,
    fields: measure.fields,
    test: (record) =>
      among[record] === 1 &&
      known(measure.at(record), (value) =>
        orBetter ? direction * value >= (wanted ?? -Infinity) : direction * value === wanted,
      ),
  };
}

export function not({ name, fields, test }: Condition): Condition {
  return { name: `not ${name}`, fields, test: (record) => (test(record) === undefined ? undefined : !test(record)) };
}

/** `decisive` is false for "and", and true for "or". */
function join(word: string, decisive: boolean, conditions: Condition[]): Condition {
  if (conditions.length === 1) return conditions[0];
  return {
    name: conditions.map(({ name }) => name).join(word),
    fields: [...new Set(conditions.flatMap(({ fields }) => fields))],
    test(record) {
      let result: boolean | undefined = !decisive;
      for (const { test } of conditions) {
        const own = test(record);
        if (own === decisive) return decisive;
        if (own === undefined) result = undefined;
      }
      return result;
    },
  };
}

export const allOf = (conditions: Condition[]) => join(', ', false, conditions);
export const anyOf = (conditions: Condition[]) => join(' or ', true, conditions);

/** Some of a view's records, and how they were chosen. */
export interface Rows {
  name: string;
  records: number[];
  fields: Field[];
  /** Why they are not all that the claim is about, if they are not. */
  lacks?: string;
}

export function where(records: number[], { name, fields, test }: Condition): Rows {
  return { name, fields, records: records.filter(test) };
}
