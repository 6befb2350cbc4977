import type { Candidate, Readings } from '@adduce/calculator';
import { mapValues } from '@adduce/nn/arrays';
import { choicesOf, OUTCOMES, partsOf } from './options.js';
import { outcomesOf } from './outcomes.js';

type Outcome = (typeof OUTCOMES)[number];

export interface Ranking {
  chances: Record<Outcome, number>;
  /** For the whole claim, or for each part if it is likelier to be two. */
  parts: {
    text: string;
    /** Its likeliest reading, chosen by wording alone, and that reading's chance. */
    best?: Candidate;
    chance: number;
  }[];
}

const NUMBERS = { add: (a: number, b: number) => a + b, multiply: (a: number, b: number) => a * b };
const PLACES = Object.fromEntries(OUTCOMES.map((name, place) => [name, place]));

/** Weighs a claim's readings. An option's score is the sum of its features' weights, and each part has a softmax. */
export function rank(readings: Readings, weights: ArrayLike<number>): Ranking {
  const { groups, options } = choicesOf(readings);
  const scores = groups.map((rows) => rows.reduce((sum, row) => sum + weights[row], 0));
  const scored = options.map((option) => ({
    ...option,
    score: option.groups.reduce((sum, group) => sum + scores[group], 0),
  }));
  const parts = partsOf(readings).map(({ text }, part) => {
    const own = scored.filter((option) => option.part === part).sort((a, b) => b.score - a.score);
    const odds = own.map(({ score }) => Math.exp(score - own[0].score));
    const total = odds.reduce((sum, each) => sum + each);
    const chanceOf = (outcome: number) =>
      odds.reduce((sum, each, at) => sum + (own[at].outcome === outcome ? each : 0), 0) / total;
    const best = own.findIndex(({ candidate }) => candidate);
    return { text, chanceOf, best: own[best]?.candidate, chance: (odds[best] ?? 0) / total };
  });
  const totals = outcomesOf(NUMBERS, (part, outcome) => parts[part].chanceOf(outcome), readings.splits.length);
  const splitChances = readings.splits.map((_, split) => parts[0].chanceOf(OUTCOMES.length + split));
  const split = splitChances.indexOf(Math.max(...splitChances));
  const isSplit = splitChances.reduce((sum, each) => sum + each, 0) > 0.5;

  return {
    chances: mapValues(PLACES, (outcome) => totals[outcome]) as Record<Outcome, number>,
    parts: (isSplit ? parts.slice(2 * split + 1, 2 * split + 3) : parts.slice(0, 1)).map(({ text, best, chance }) => ({
      text,
      best,
      chance,
    })),
  };
}
