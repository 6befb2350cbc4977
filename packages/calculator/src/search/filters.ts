import type { Field } from '@adduce/tables';
import { daysOf, type Period } from '@adduce/text';
import { conversion } from '../language/agree.js';
import {
  allOf,
  type Condition,
  during,
  has,
  isOneOf,
  meets,
  not,
  remembered,
  type Timing,
} from '../language/conditions.js';
import { isDate, type Measure, PERCENT, TIMES } from '../language/measures.js';
import { type Claim, type NumberMention, type Span, sizeOf } from '../reading/claim.js';
import { EXCLUDERS } from '../reading/lexicon.js';
import type { FieldLink } from '../reading/link-fields.js';
import { bucket, type Choice, type Clause, inTimeOrder } from './clause.js';
import type { MeasureChoice } from './measures.js';

/** A condition that some of a claim's words state. */
export interface Filter extends Choice {
  condition: Condition;
  kind: 'value' | 'period' | 'span' | 'equal' | 'threshold' | 'flag' | 'negated';
  field: Field;
  at: number;
  /** The words that no other filter may use too. The name of its field is not among them. */
  own: number;
  /** How many records pass it. */
  size: number;
  /** The data records that do. */
  passing?: number[];
  period?: Period;
  lacks?: string;
}

type Draft = Omit<Filter, 'size' | 'words'>;

const TIMINGS: [Timing, RegExp][] = [
  ['before', /\b(?:before|prior to|earlier than|ahead of|pre)[ -](?:the )?$/],
  ['after', /\b(?:after|following|later than|post)[ -](?:the )?$/],
  ['since', /\b(?:since|from|starting(?: in)?) (?:the )?$/],
  ['by', /\b(?:by|until|through|up to)(?: the end of)? (?:the )?$/],
];
const JOINS_RANGE = /^\s*(?:and|to|through|until|[-–])\s*(?:the )?$/;
const NEGATOR_REACH = 4;

export function filtersFor(clause: Clause, measures: MeasureChoice[]): Filter[] {
  const { view, fields, words } = clause;

  const drafts = [
    ...valueFilters(clause),
    ...periodFilters(clause),
    ...stretchFilters(clause),
    ...numberFilters(clause, measures),
    ...flagFilters(clause),
  ];
  const isExcluded = ({ at }: Draft) => EXCLUDERS.test(clause.claim.lower.slice(0, clause.claim.tokens[at].start));
  return [
    ...drafts.filter((draft) => !isExcluded(draft)),
    ...drafts.flatMap((draft) => negated(clause, draft)),
  ].flatMap((draft) => {
    const link = fields[view.fields.indexOf(draft.field)];
    const isBorrowed = !(draft.own & words);
    if (isBorrowed && draft.kind !== 'value' && draft.kind !== 'period' && draft.kind !== 'span') return [];
    const condition = remembered(draft.condition, draft.field.texts.length);
    const passing = view.data.filter(condition.test);
    const size = passing.length + view.totals.filter(condition.test).length;
    const near = link.at === undefined ? 'unnamed' : bucket(Math.abs(link.at - draft.at), 2, 4, 7);
    const tags = [
      ...draft.tags,
      `${draft.kind} field ${near} ${bucket(link.score, 0.45, 0.95)}`,
      `${draft.kind} rows ${bucket(size, 1, 2, view.data.length)}`,
    ];
    if (isBorrowed) tags.push(`borrowed ${draft.kind} ${draft.at < clause.tokens[0].at}`);
    return {
      ...draft,
      condition,
      passing,
      size,
      tags,
      words: draft.own | link.words,
      cost: draft.cost + (isBorrowed ? -0.15 : 0),
    };
  });
}

function valueFilters({ values }: Clause): Draft[] {
  return values.map(({ field, texts, words, at, score, how }) => ({
    kind: 'value',
    condition: isOneOf(field, texts),
    field,
    at,
    own: words,
    cost: score < 0.5 ? 0.3 : 0.2 * (1 - score),
    tags: [
      `value ${bucket(score, 0.3, 0.5, 0.7, 1)} ${Math.min(3, sizeOf(words))} ${texts.size > 1}`,
      `value ${how} ${field.type}`,
      `value rival ${values.some((other) => other.words & words && other.score > score)}`,
    ],
  }));
}

function periodFilters({ claim, view, fields }: Clause): Draft[] {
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
function stretchFilters({ claim, view, numbers, values }: Clause): Draft[] {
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

function numberFilters({ claim, numbers, view }: Clause, measures: MeasureChoice[]): Draft[] {
  const fields = measures.filter(({ kind, measure }) => kind === 'field' && !isDate(measure));
  return numbers.flatMap((number, index) => {
    const range = rangeFrom(claim, number, numbers[index + 1]);
    const drafts = fields.flatMap(({ measure, links: [link], cost }) => {
      if (conversion(number, measure, number.value) === undefined) return [];
      // "Doubled" and "six months" are not values of a column of plain numbers.
      if (
        number.form === 'fraction'
          ? measure.unit !== PERCENT || number.value > 1
          : number.unit === TIMES
            ? measure.unit !== TIMES && !link.exact
            : number.unit === PERCENT && !measure.unit
              ? link.field.numbers.some((value) => Math.abs(value) > (link.words ? 100 : 1))
              : number.unit?.dimension === 'time' && !measure.unit && !link.exact
      )
        return [];
      if (number.form === 'ordinal' && !link.exact && !/rank|pos|place|finish|round|pick|#/i.test(measure.name))
        return [];
      const condition = meets(measure, number);
      const isEqual = ['is', 'about', 'nearly', 'just over'].includes(number.relation);
      const occurs = view.data.some(condition.test);
      if (isEqual && !occurs && (number.isDoubtful || number.form === 'ordinal' || link.at === undefined) && !range)
        return [];
      const base = {
        field: link.field,
        at: number.at,
        cost: 0.7 * cost + 0.05 * Math.abs((link.at ?? number.at) - number.at) + 0.2,
      };
      const tags = [
        `filter ${number.form} ${number.isDoubtful} ${number.unit === measure.unit}`,
        `filter ${sideOf(link, number.at)}`,
        `filter ${isEqual} after ${claim.tokens[number.at - 1]?.lower}`,
        `filter ${isEqual} size ${sizeAmong(number, measure, view.data)}`,
      ];
      const own: Draft = {
        ...base,
        kind: isEqual ? 'equal' : 'threshold',
        condition,
        own: number.words,
        tags,
        cost: base.cost - (isEqual && occurs ? 0.3 * cost : 0),
      };
      const between =
        range &&
        allOf([meets(measure, { ...number, relation: 'at least' }), meets(measure, { ...range, relation: 'at most' })]);
      return between
        ? [
            own,
            {
              ...base,
              kind: 'threshold' as const,
              condition: between,
              own: number.words | range.words,
              tags: [...tags, 'between'],
            },
          ]
        : [own];
    });
    return drafts.sort((a, b) => a.cost - b.cost).slice(0, 3);
  });
}

/** How far a number is outside a measure's values. */
function sizeAmong(number: NumberMention, measure: Measure, records: number[]): number {
  const distances = records.slice(0, 200).map((record) => {
    const value = measure.at(record);
    return Math.abs(Math.log(Math.abs(value / (number.value * (conversion(number, measure, value) ?? 1)))));
  });
  return bucket(Math.min(...distances.filter((each) => each >= 0)), 0.4, 1, 2.5);
}

export function rangeFrom({ lower }: Claim, low: NumberMention, high?: NumberMention): NumberMention | undefined {
  return high &&
    /\b(?:between|from) $/.test(lower.slice(0, low.start)) &&
    JOINS_RANGE.test(lower.slice(low.end, high.start))
    ? high
    : undefined;
}

/** Where a field is named, from a number's place. */
export function sideOf({ at }: FieldLink, from: number): string {
  return at === undefined ? 'nowhere' : `${at < from ? 'before' : 'after'} ${bucket(Math.abs(at - from), 2, 3, 5, 8)}`;
}

function flagFilters({ fields, view, claim, negators }: Clause): Draft[] {
  return fields.flatMap(({ field, words, at, score }) => {
    const isSometimes = field.type === 'flag' || view.data.some((record) => has(field).test(record) === false);
    if (at === undefined || !isSometimes || score < 0.3) return [];
    const own = words & ~claim.periods.reduce((mask, period) => mask | period.words, 0);
    return {
      kind: 'flag' as const,
      condition: has(field),
      field,
      at,
      own,
      cost: field.type === 'flag' ? 0 : 0.7,
      tags: [`flag ${field.type} ${bucket(score, 0.6, 0.95)} ${negators.length}`],
    };
  });
}

/** A filter that follows "not" or "except". Otherwise the "not" is left to negate the whole statement. */
function negated({ claim, negators }: Clause, draft: Draft): Draft[] {
  const reach = draft.period ? 2 : NEGATOR_REACH + (draft.kind === 'threshold' ? 2 : 0);
  const negator = negators.findLast(
    ({ at, lower }) => !/^(?:none|nobody|neither)$/.test(lower) && at < draft.at && draft.at - at <= reach,
  );
  const excluder = EXCLUDERS.exec(claim.lower.slice(0, claim.tokens[draft.at].start));
  if (!negator && !excluder) return [];
  const tag = excluder
    ? 'excluded'
    : `negated ${draft.kind} by ${negator?.lower} ${Math.min(3, draft.at - (negator?.at ?? 0))}`;
  const own = draft.own | (excluder ? 0 : (negator?.bit ?? 0));
  return [
    {
      ...draft,
      kind: 'negated',
      condition: not(draft.condition),
      own,
      tags: [...draft.tags, tag],
      cost: draft.cost - (excluder ? 0.3 : 0),
      lacks: undefined,
    },
  ];
}
