import { isMoney } from '@adduce/text';
import { isMultiple } from '../language/agree.js';
import {
  combine,
  isDate,
  lagged,
  type Measure,
  measureOf,
  type Operator,
  PERCENT,
  stepOf,
} from '../language/measures.js';
import { sizeOf } from '../reading/claim.js';
import type { FieldLink } from '../reading/link-fields.js';
import { bucket, type Choice, type Clause } from './clause.js';
import { inTimeOrder } from './time-order.js';

export interface MeasureChoice extends Choice {
  measure: Measure;
  /** `field`, an operator on two fields, or a step in time. */
  kind: 'field' | Operator | 'step minus' | 'step growth';
  links: FieldLink[];
  /** Whether its sign carries a direction, as a change's does. */
  isSigned: boolean;
  /** For a difference: what is now, and what was. */
  ends?: [Measure, Measure];
}

const [MOST_FIELDS, MOST_LEADS] = [9, 3];
const CHANGE = /chang|varian|growth|diff|delta|δ|yoy|mom\b|\+ ?\/ ?-|\bvs\b|increase/i;

/** What a change is usually measured from. */
const BASE =
  /(?<!\p{L})(?:ly|py|prior|prev\w*|last|earlier|opening|start\w*|before|old|original|baseline|budget\w*|plan\w*|target|quota|forecast|due|promised|limit|agreed|list)(?!\p{L})/iu;
const IDENTIFIER = /(?:^|[ _])(?:id|code|ref|no\.?|#)$/i;

const measures = new WeakMap<FieldLink['field'], Measure>();

function fieldChoice(clause: Clause, link: FieldLink, rank: number): MeasureChoice {
  const { field, score, period, words, exact } = link;
  if (!measures.has(field)) measures.set(field, measureOf(field));
  const measure = measures.get(field) as Measure;
  const isBorrowed = words !== 0 && !(words & clause.words);
  const how = exact ? 'exact' : words ? 'alike' : score ? 'related' : 'unnamed';
  return {
    measure,
    kind: 'field',
    links: [link],
    isSigned:
      field.type === 'number' &&
      (CHANGE.test(field.name) ||
        (link.keys.length > 0 && clause.view.data.slice(0, 200).some((record) => measure.at(record) < 0))),
    words,
    cost: 1 - score + (period === 'other' ? 0.6 : 0) + (isBorrowed ? 0.2 : 0),
    tags: [
      `${how} ${bucket(score, 0.2, 0.35, 0.5, 0.7, 0.95)}`,
      `rank ${Math.min(rank, 3)} ${isBorrowed}`,
      `${how} total ${/^total/i.test(field.name)} base ${BASE.test(field.name)}`,
      `period ${period ?? Boolean(field.period)}`,
      `explains ${Math.min(3, sizeOf(exact))} ${Math.min(2, sizeOf(words & ~exact))} ${field.type}`,
    ],
  };
}

/** The fields that a clause may be about, and what can be made of two of them, or of one over time. */
export function measuresFor(clause: Clause): MeasureChoice[] {
  const merit = ({ score, words, period, field }: FieldLink) =>
    score + (/^total/i.test(field.name) ? 0.1 : 0) + 0.3 * clause.worth(words) - (period === 'other' ? 0.3 : 0);
  const numeric = clause.fields.filter(
    ({ field, exact }) => (field.type === 'number' && (exact || !IDENTIFIER.test(field.name))) || field.type === 'date',
  );
  const ranked = numeric.sort((a, b) => merit(b) - merit(a)).slice(0, MOST_FIELDS);
  const fields = ranked.map((link) =>
    fieldChoice(clause, link, ranked.filter((other) => merit(other) > merit(link)).length),
  );

  const isRate = clause.hints.average || clause.hints.per || clause.hints.all;
  const order = recordsBefore(clause);

  // With no field plainly named, any may lead.
  const leads = ranked[0]?.score < 0.5 ? 2 * MOST_LEADS : MOST_LEADS;
  const pairs = fields.flatMap((a, i) =>
    fields.flatMap((b, j) =>
      i !== j &&
      Math.min(i, j) < leads &&
      a.links[0].field !== clause.view.time &&
      b.links[0].field !== clause.view.time
        ? combinations(clause, a, b, i < j, isRate)
        : [],
    ),
  );
  const steps = fields.slice(0, MOST_LEADS).flatMap((each) =>
    order && !isDate(each.measure)
      ? (['minus', 'growth'] as const).map(
          (operator): MeasureChoice => ({
            ...each,
            measure: stepOf(operator, each.measure, order),
            kind: `step ${operator}`,
            ends: [each.measure, lagged(each.measure, order)],
            isSigned: true,
            cost: each.cost + 0.5,
          }),
        )
      : [],
  );
  return [...fields, ...steps, ...pairs].sort(
    (a, b) => a.cost - clause.worth(a.words) - (b.cost - clause.worth(b.words)),
  );
}

/** For each record of a series, the one before it; or a year before it, where the clause speaks of years. */
function recordsBefore({ view, hints }: Clause): Map<number, number> | undefined {
  const time = view.time ?? view.panel?.time;
  if (!time) return undefined;
  const [before, latest] = [new Map<number, number>(), new Map<string, number>()];
  for (const record of inTimeOrder(view)) {
    const { year, months } = time.periods?.[record] ?? {};
    const series = `${view.panel?.key.texts[record]} ${hints.yearly && year && months}`;
    const previous = latest.get(series);
    const gap = hints.yearly && year ? year - (time.periods?.[previous ?? record]?.year ?? 0) : 1;
    if (previous !== undefined && gap === 1) before.set(record, previous);
    latest.set(series, record);
  }
  return before;
}

/** `leads` is true for one of the two orders, which is all that a sum or a product needs. */
function combinations(
  { claim, view, pivot }: Clause,
  a: MeasureChoice,
  b: MeasureChoice,
  leads: boolean,
  isRate: boolean,
): MeasureChoice[] {
  const [[first], [second]] = [a.links, b.links];
  const [x, y] = [a.measure, b.measure];
  const sameUnit = x.unit === y.unit && first.field.type === second.field.type;
  const numbers = !isDate(x) && !isDate(y);
  const areSiblings = first.keys.join() === second.keys.join();
  // A field of another period than the claim's can only be what its own is compared with.
  if (
    (first.period === 'other' && !(areSiblings && second.period === 'same')) ||
    (second.period === 'other' &&
      !areSiblings &&
      second.field.period?.year !== first.field.period?.year &&
      !second.exact)
  )
    return [];
  const possible: Record<Operator, boolean> = {
    minus: sameUnit,
    growth: sameUnit && numbers,
    over:
      numbers &&
      (x.unit !== PERCENT || (sameUnit && claim.numbers.some(isMultiple))) &&
      (sameUnit || Boolean(second.words) || isRate),
    plus:
      leads &&
      !(areSiblings && first.field.period) &&
      sameUnit &&
      numbers &&
      Boolean(a.words & ~b.words && b.words & ~a.words),
    times:
      leads &&
      numbers &&
      !areSiblings &&
      (Boolean(a.words || b.words) || isMoney(x.unit) || isMoney(y.unit)) &&
      !(isMoney(x.unit) && isMoney(y.unit)) &&
      !(x.unit === PERCENT && y.unit === PERCENT),
  };
  const sign = (p?: number, q?: number) =>
    p === undefined ? (q === undefined ? 'neither' : 'second') : q === undefined ? 'first' : Math.sign(p - q);
  const [own, other] = [first, second].map(
    ({ field: { period } }) => period && (period.year ?? 0) * 12 + (period.months?.[0] ?? 0),
  );
  const named = areSiblings ? sign(first.periodAt, second.periodAt) : sign(first.at, second.at);
  const gap = own !== undefined && other !== undefined ? Math.sign(own - other) : 'undated';
  const years = own === undefined || other === undefined ? 'undated' : bucket(Math.abs(own - other), 1, 2, 12, 13);
  const wordBefore = ({ at, periodAt }: FieldLink) => {
    const place = (areSiblings ? periodAt : at) ?? -1;
    return place < 0
      ? 'unnamed'
      : claim.tokens
          .slice(Math.max(0, place - 3), place)
          .findLast(({ lower, stop, polarity }) => (stop || polarity) && !/^(?:the|an?|its)$/.test(lower))?.lower;
  };
  const sideOf = (words: number) =>
    words && pivot >= 0 && Math.sign((claim.tokens.find(({ bit }) => bit & words)?.at ?? 0) - pivot);
  const sizes = bucket(Math.abs(x.at(0) / y.at(0)), 0.2, 0.7, 1, 1.5, 5);
  const kindOf = ({ unit, fields }: Measure) => (isMoney(unit) ? 'money' : (unit?.dimension ?? fields[0].type));
  const perUnit = (link: FieldLink) =>
    /\bper\b|\/|unit|price|rate|avg|average|each/i.test(link.field.name.replaceAll('_', ' '));

  return (Object.keys(possible) as Operator[]).flatMap((kind) => {
    if (!possible[kind]) return [];
    const tags = [
      ...a.tags,
      ...b.tags.map((tag) => `${kind} second ${tag}`),
      `${kind} named ${named} ${gap} ${areSiblings}`,
      `${kind} periods ${first.period} ${second.period} ${areSiblings}`,
      `${kind} first after ${wordBefore(first)}`,
      `${kind} second after ${wordBefore(second)}`,
      `${kind} apart ${years} ${second.period}`,
      `${kind} sizes ${sizes}`,
      `${kind} sides ${sideOf(a.words & ~b.words)} ${sideOf(b.words & ~a.words)}`,
      `${kind} bases ${BASE.test(x.name)} ${BASE.test(y.name)}`,
      `${kind} columns ${Math.sign(view.fields.indexOf(first.field) - view.fields.indexOf(second.field))} ${first.keys.some((key) => second.keys.includes(key))} ${gap}`,
      `${kind} units ${kindOf(x)} ${kindOf(y)} ${perUnit(first)} ${perUnit(second)}`,
      `${kind} own words ${Math.min(2, sizeOf(a.words & ~b.words))} ${Math.min(2, sizeOf(b.words & ~a.words))} ${areSiblings}`,
      ...first.keys.map((key) => `${kind} of ${key}`),
      ...second.keys.map((key) => `${kind} by ${key}`),
    ];
    const cost = Math.min(a.cost, b.cost) + (areSiblings ? 0.1 : 0.6) * Math.max(a.cost, b.cost) + 0.5;
    const isSigned = kind === 'minus' || kind === 'growth';
    return {
      measure: combine(kind, x, y),
      kind,
      links: [first, second],
      isSigned,
      ends: isSigned ? [x, y] : undefined,
      words: a.words | b.words,
      cost,
      tags,
    };
  });
}
