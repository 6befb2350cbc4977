import { isMoney } from '@adduce/text';
import { combine, isDate, type Measure, measureOf, type Operator, PERCENT, stepOf } from '../language/measures.js';
import { sizeOf } from '../reading/claim.js';
import type { FieldLink } from '../reading/link-fields.js';
import { bucket, type Choice, type Clause, inTimeOrder } from './clause.js';

export interface MeasureChoice extends Choice {
  measure: Measure;
  /** `field`, an operator on two fields, or a step in time. */
  kind: 'field' | Operator | 'step minus' | 'step growth';
  links: FieldLink[];
  /** Whether its sign carries a direction, as a change's does. */
  isSigned: boolean;
}

const [MOST_FIELDS, MOST_LEADS] = [10, 4];
const CHANGE = /chang|varian|growth|diff|delta|δ|yoy|mom\b|\+ ?\/ ?-|\bvs\b/i;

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
      (CHANGE.test(field.name) || clause.view.data.slice(0, 200).some((record) => measure.at(record) < 0)),
    words,
    cost: 1 - score + (period === 'other' ? 0.6 : 0) + (isBorrowed ? 0.2 : 0),
    tags: [
      `${how} ${bucket(score, 0.2, 0.35, 0.5, 0.7, 0.95)}`,
      `rank ${Math.min(rank, 3)} ${isBorrowed}`,
      `period ${period ?? Boolean(field.period)}`,
    ],
  };
}

/** The fields that a clause may be about, and what can be made of two of them, or of one over time. */
export function measuresFor(clause: Clause): MeasureChoice[] {
  const merit = ({ score, words, period }: FieldLink) =>
    score + 0.3 * clause.worth(words) - (period === 'other' ? 0.3 : 0);
  const numeric = clause.fields.filter(
    ({ field, exact }) => (field.type === 'number' && (exact || !IDENTIFIER.test(field.name))) || field.type === 'date',
  );
  const ranked = numeric.sort((a, b) => merit(b) - merit(a)).slice(0, MOST_FIELDS);
  const fields = ranked.map((link) =>
    fieldChoice(clause, link, ranked.filter((other) => merit(other) > merit(link)).length),
  );

  const isRate = clause.hints.average || clause.tokens.some(({ lower }) => /^(?:per|each|every)$/.test(lower));
  const order = clause.view.time && inTimeOrder(clause.view);

  const pairs = fields.flatMap((a, i) =>
    fields.flatMap((b, j) => (i !== j && Math.min(i, j) < MOST_LEADS ? combinations(a, b, i < j, isRate) : [])),
  );
  const steps = fields.slice(0, MOST_LEADS).flatMap((each) =>
    order && !isDate(each.measure)
      ? (['minus', 'growth'] as const).map(
          (operator): MeasureChoice => ({
            ...each,
            measure: stepOf(operator, each.measure, order),
            kind: `step ${operator}`,
            isSigned: true,
            cost: each.cost + 0.5,
            tags: each.tags.map((tag) => `field ${tag}`),
          }),
        )
      : [],
  );
  const plain = fields.map((each) => ({ ...each, tags: each.tags.map((tag) => `field ${tag}`) }));
  return [...plain, ...steps, ...pairs].sort(
    (a, b) => a.cost - clause.worth(a.words) - (b.cost - clause.worth(b.words)),
  );
}

/** `leads` is true for one of the two orders, which is all that a sum or a product needs. */
function combinations(a: MeasureChoice, b: MeasureChoice, leads: boolean, isRate: boolean): MeasureChoice[] {
  const [[first], [second]] = [a.links, b.links];
  const [x, y] = [a.measure, b.measure];
  const sameUnit = x.unit === y.unit && first.field.type === second.field.type;
  const numbers = !isDate(x) && !isDate(y);
  const areSiblings = first.keys.join() === second.keys.join();
  // A field of another period than the claim's can only be what its own is compared with.
  if (
    first.period === 'other' ||
    (second.period === 'other' &&
      !areSiblings &&
      second.field.period?.year !== first.field.period?.year &&
      !second.exact)
  )
    return [];
  const possible: Record<Operator, boolean> = {
    minus: sameUnit,
    growth: sameUnit && numbers,
    over: numbers && x.unit !== PERCENT && (sameUnit || Boolean(second.words) || isRate),
    plus: leads && sameUnit && numbers && Boolean(a.words & ~b.words && b.words & ~a.words),
    times: leads && numbers && !(isMoney(x.unit) && isMoney(y.unit)) && !(x.unit === PERCENT && y.unit === PERCENT),
  };
  const sign = (p?: number, q?: number) =>
    p === undefined ? (q === undefined ? 'neither' : 'second') : q === undefined ? 'first' : Math.sign(p - q);
  const [own, other] = [first, second].map(
    ({ field: { period } }) => period && (period.year ?? 0) * 12 + (period.months?.[0] ?? 0),
  );
  const named = areSiblings ? sign(first.periodAt, second.periodAt) : sign(first.at, second.at);
  const gap = own !== undefined && other !== undefined ? Math.sign(own - other) : 'undated';
  const kindOf = ({ unit, fields }: Measure) => (isMoney(unit) ? 'money' : (unit?.dimension ?? fields[0].type));
  const perUnit = (link: FieldLink) =>
    /\bper\b|\/|unit|price|rate|avg|average|each/i.test(link.field.name.replaceAll('_', ' '));

  return (Object.keys(possible) as Operator[]).flatMap((kind) => {
    if (!possible[kind]) return [];
    const tags = [
      ...a.tags.map((tag) => `field ${tag}`),
      ...b.tags.map((tag) => `${kind} second ${tag}`),
      `${kind} named ${named} ${gap} ${areSiblings}`,
      `${kind} periods ${first.period} ${second.period} ${areSiblings}`,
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
      words: a.words | b.words,
      cost,
      tags,
    };
  });
}
