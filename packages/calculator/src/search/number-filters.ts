import { conversion } from '../language/agree.js';
import { allOf, meets } from '../language/conditions.js';
import { isDate, type Measure, PERCENT, TIMES } from '../language/measures.js';
import type { Claim, NumberMention } from '../reading/claim.js';
import type { FieldLink } from '../reading/link-fields.js';
import { bucket, type Clause } from './clause.js';
import type { Draft } from './filters.js';
import type { MeasureChoice } from './measures.js';
import { JOINS_RANGE } from './period-filters.js';

export function numberFilters({ claim, numbers, view }: Clause, measures: MeasureChoice[]): Draft[] {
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
