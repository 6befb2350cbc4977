import type { Field } from '@adduce/tables';
import { daysOf, type Period } from '@adduce/text';
import { during, type Timing } from '../language/conditions.js';
import type { Span } from '../reading/claim.js';
import type { Clause } from './clause.js';
import type { Draft } from './filters.js';
import { inTimeOrder } from './time-order.js';

const TIMINGS: [Timing, RegExp][] = [
  ['before', /\b(?:before|prior to|earlier than|ahead of|pre)[ -](?:the )?$/],
  ['after', /\b(?:after|following|later than|post)[ -](?:the )?$/],
  ['since', /\b(?:since|from|starting(?: in)?) (?:the )?$/],
  ['by', /\b(?:by|until|through|up to)(?: the end of)? (?:the )?$/],
];
export const JOINS_RANGE = /^\s*(?:and|to|through|until|[-–])\s*(?:the )?$/;
export function periodFilters({ claim, view, fields }: Clause): Draft[] {
  return fields.flatMap((link) => {
    const { field } = link;
    if (field.type !== 'date') return [];
    const isAxis = field === view.time;
    const hasYears = field.periods?.some((period) => period?.year);
    function draft(kind: 'period' | 'span', span: Span, timing: Timing, period: Period, last?: Period): Draft {
      const name = `${timing === 'in' ? '' : `${timing} `}${claim.text.slice(span.start, span.end)}`;
      const condition = during(field, name, timing, period, last);
      const lacks = isAxis && timing === 'in' && !covers(field, view.data.filter(condition.test), period, last);
      return {
        kind,
        condition,
        field,
        period,
        at: span.at,
        own: span.words,
        cost: (isAxis ? 0 : 0.3 * (1 - link.score)) + (kind === 'span' ? 0.1 : 0),
        tags: [`${kind} ${timing} ${isAxis} ${lacks}`, `${kind} ${timing} after ${claim.tokens[span.at - 1]?.lower}`],
        lacks: lacks ? `The table does not have all of ${name}.` : undefined,
      };
    }
    return claim.periods.flatMap((period, index) => {
      if (!hasYears && !period.months) return [];
      const timing = TIMINGS.find(([, pattern]) => pattern.test(claim.lower.slice(0, period.start)))?.[0];
      const next = claim.periods[index + 1];
      const isRange = next && JOINS_RANGE.test(claim.lower.slice(period.end, next.start));
      return [
        draft('period', period, 'in', period),
        ...(timing ? [draft('span', period, timing, period)] : []),
        ...(isRange
          ? [
              draft(
                'span',
                { ...period, end: next.end, words: period.words | next.words },
                'in',
                ...inOrder(period, next),
              ),
            ]
          : []),
      ];
    });
  });
}

const inOrder = (a: Period, b: Period): [Period, Period] => (a.year && b.year && a.year > b.year ? [b, a] : [a, b]);

/** Records by their place: "the last three games", or "from week 2 to week 5". */
export function stretchFilters({ claim, view, numbers, values }: Clause): Draft[] {
  const order = inTimeOrder(view);
  const field = view.time ?? view.fields[0];
  function draft(name: string, records: number[], at: number, own: number, tag: string): Draft {
    const members = new Set(records);
    return {
      kind: 'span',
      condition: { name, fields: [field], test: (record) => members.has(record) },
      field,
      at,
      own,
      cost: 0.1,
      tags: [tag],
    };
  }
  const ends = numbers.flatMap(({ at, value, words, form, text }) => {
    const before = claim.tokens[at - 1];
    if (
      !/^(?:first|opening|last|final|latest)$/.test(before?.lower) ||
      form === 'ordinal' ||
      !Number.isInteger(value) ||
      value > order.length
    )
      return [];
    const records = /^(?:first|opening)$/.test(before.lower) ? order.slice(0, value) : order.slice(-value);
    return draft(`the ${before.lower} ${text}`, records, before.at, words | before.bit, 'stretch end');
  });
  const [from, to] = values.filter((link) => link.field === view.time).sort((a, b) => a.at - b.at);
  if (!to || !claim.tokens.slice(from.at, to.at).some(({ lower }) => /^(?:to|through|and)$/.test(lower))) return ends;
  const [first, last] = [from, to].map(({ texts }) => order.findIndex((record) => texts.has(field.texts[record])));
  const name = `${field.texts[order[first]]} to ${field.texts[order[last]]}`;
  return [
    ...ends,
    draft(
      name,
      order.slice(first, last + 1),
      from.at,
      from.words | to.words,
      `stretch after ${claim.tokens[from.at - 1]?.lower}`,
    ),
  ];
}

/** Whether a series has the whole of a period. Of a series of days, any one will do. */
export function covers(field: Field, records: number[], period: Period, last = period): boolean {
  const spans = records.map((record) => daysOf(field.periods?.[record] as Period, period.year));
  if (!spans.length || spans[0][0] === spans[0][1] || !period.year) return spans.length > 0;
  return spans.reduce((days, [from, to]) => days + to - from + 1, 0) > daysOf(last)[1] - daysOf(period)[0];
}
