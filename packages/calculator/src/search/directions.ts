import { type Condition, hasSign, ranks } from '../language/conditions.js';
import { isDate, type Measure } from '../language/measures.js';
import type { Token } from '../reading/claim.js';
import { directionOf } from '../reading/lexicon.js';
import { bucket, type Choice, type Clause, choice, cueFor } from './clause.js';
import type { MeasureChoice } from './measures.js';

const SUPERLATIVE =
  /est$|^(?:most|least|worst|top\w*|peak\w*|max\w*|min\w*|bottom\w*|first|last|final|lead\w*|led|high|low)$/;

/** The direction that the clause's words give, and the other, which the ranker may know better. */
export function directionsFor(
  each: MeasureChoice,
  cue: Token | undefined,
  expected: number,
  use: string,
): [number, Choice][] {
  return [1, -1].map((direction) => {
    const fit = direction * expected;
    const scale = `${cue?.polarity?.scale} ${isDate(each.measure)}`;
    const tags = [
      `${use} ${fit} ${scale}`,
      `${use} ${cue?.lower} ${direction}`,
      ...each.links[0].keys.map((key) => `direction ${fit} ${cue?.polarity?.scale} ${key}`),
    ];
    return [
      direction,
      choice(fit > 0 ? 0 : fit ? (cue?.polarity?.scale === 'size' ? 1 : 0.4) : 0.6, cue?.bit ?? 0, ...tags),
    ];
  });
}

/** A date is later or older than another, but not more or better. */
export const suits = ({ measure, links }: MeasureChoice, cue?: Token) =>
  !isDate(measure) ||
  !/size|merit/.test(cue?.polarity?.scale ?? '') ||
  (/^(?:long|more|most|ahead)/.test(cue?.lower ?? '') && links[0].score > 0.5);

/** "Doubled" says more than which way. */
export const isFigure = ({ numbers }: Clause, cue?: Token) => numbers.some(({ words }) => words & (cue?.bit ?? 0));

const merged = (each: MeasureChoice, extra: Choice): MeasureChoice => ({
  ...each,
  words: each.words | extra.words,
  cost: each.cost + extra.cost,
  tags: [...each.tags, ...extra.tags],
});

/** Conditions that a change or a difference is up, down or nothing. Both orders of a difference are among the measures. */
export function signsFor(clause: Clause, measures: MeasureChoice[]): (MeasureChoice & { condition: Condition })[] {
  const pivot = clause.tokens.find(({ lower }) => lower === 'than')?.at;
  return measures.flatMap((each) => {
    if (
      !each.isSigned ||
      each.kind.endsWith('growth') ||
      !(clause.cues.length || clause.hints.same || clause.hints.all || pivot)
    )
      return [];
    const { cue, direction } = cueFor(clause, each.measure, pivot);
    if (isFigure(clause, cue)) return [];
    const ways = directionsFor(each, cue, direction, `sign ${each.kind}`).filter(
      ([way]) =>
        way === (direction || 1) ||
        (each.kind !== 'minus' && (cue?.polarity?.scale !== 'size' || each.kind === 'field')),
    );
    if (clause.hints.same || (clause.hints.all && !cue && each.kind === 'minus'))
      ways.push([0, choice(0.3, 0, `sign same ${clause.hints.same}`)]);
    return ways.map(([sign, extra]) => ({ ...merged(each, extra), condition: hasSign(each.measure, sign) }));
  });
}

interface Extreme extends MeasureChoice {
  cue?: Token;
  among(records: number[], measure?: Measure): Condition;
}

export function extremesFor(clause: Clause, measures: MeasureChoice[]): Extreme[] {
  const ordinals = clause.numbers.filter(({ form, value }) => form === 'ordinal' && value > 1);
  const found = clause.tokens.filter(
    ({ lower, bit }) =>
      SUPERLATIVE.test(lower) &&
      (/est$/.test(lower) || !(bit & clause.naming)) &&
      !clause.claim.periods.some(({ words }) => words & bit),
  );
  const cues = found.length
    ? found.slice(0, 2)
    : ordinals.length || clause.tokens.some(({ lower }) => /^(?:any|other)$/.test(lower))
      ? [clause.cues[0]]
      : [];
  return cues.flatMap((cue) => {
    const ordinal = ordinals.find(({ at }) => !cue || (cue.at - at <= 3 && at - cue.at <= 2));
    const numbered = clause.numbers.find(({ at }) => at === cue?.at)?.words ?? 0;
    return measures
      .filter((each) => suits(each, cue))
      .flatMap((each) => {
        const expected = cue?.polarity ? directionOf(cue.polarity, each.measure.name, isDate(each.measure)) : 0;
        const { at } = each.links[0];
        const near = `top field ${at === undefined || !cue ? 'nowhere' : bucket(at - cue.at, -3, 0, 1, 3, 5)}`;
        const kinds = [
          `top ${cue?.lower} of ${isDate(each.measure) ? 'date' : each.kind}`,
          ...each.links[0].keys.map((key) => `${cue?.key} names ${key}`),
        ];
        return directionsFor(each, cue, expected, 'top').map(([direction, extra]) => ({
          ...merged(each, {
            ...extra,
            words: extra.words | numbered | (ordinal?.words ?? 0),
            tags: [...extra.tags, near, ...kinds],
          }),
          cue,
          among: (records: number[], measure = each.measure) => ranks(measure, records, direction, ordinal?.value),
        }));
      });
  });
}
