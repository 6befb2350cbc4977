import { type Readings, readingsOf } from '@adduce/calculator';
import type { Tokenizer } from '@adduce/encoders/tokenizer';
import { type Arrays, type NdArray, takeArray } from '@adduce/nn/arrays';
import type { Table } from '@adduce/tables';
import { VERDICTS, type Verdict } from '@adduce/verdict';
import { WEIGHTS } from './ranker/options.js';
import { type Ranking, rank } from './ranker/rank.js';
import { wordSimilarity } from './ranker/similarity.js';

/** What the calculator makes of a claim, before the encoder has seen it. */
export interface Calculation extends Ranking, Pick<Readings, 'cause' | 'figures' | 'strangers'> {
  /** What it adds to each verdict's logit. */
  prior: Record<Verdict, number>;
  /** The likeliest readings, in words, for the encoder to read. */
  facts: string;
  /** The period that the likeliest reading finds missing, however unlikely that reading is. */
  missing?: string;
}

/** A reading that is less likely than this is neither shown nor given to the encoder. */
const LEAST_CHANCE = 0.1;
/** No verdict's chance is taken as less, so that the encoder can always overrule. */
const FLOOR = 0.01;
const LONGEST_FACT = 130;

/** In rows that can be quantised. */
const RANKER_SHAPE = [WEIGHTS / 128, 128];

/** A ranker's weights, as a model's extras. */
export const extrasOf = (data: Float32Array): Arrays => ({ ranker: { dtype: 'float32', shape: RANKER_SHAPE, data } });
export const rankerOf = (extras: Arrays = {}) => takeArray(extras, 'ranker', RANKER_SHAPE).data;

export type ReadClaim = (claim: string, table: Table, tolerance?: number) => Promise<Readings>;

/** The calculator, with an encoder's word embeddings to link by. `lookUp` gives their rows for some token ids. */
export function claimReader(tokenizer: Tokenizer, lookUp: (ids: number[]) => NdArray): ReadClaim {
  const similarityFor = wordSimilarity(tokenizer, lookUp);
  return async (claim, table, tolerance) =>
    readingsOf(claim, table, { tolerance, similarity: await similarityFor(claim, table) });
}

export function calculate(readings: Readings, weights: ArrayLike<number>): Calculation {
  const { chances, parts: ranked } = rank(readings, weights);
  const parts = ranked.map((part) => (part.chance < LEAST_CHANCE ? { ...part, best: undefined } : part));
  const prior = Object.fromEntries(
    VERDICTS.map((verdict) => [verdict, Math.log(chances[verdict] + chances.deferred / VERDICTS.length + FLOOR)]),
  );
  const facts = parts.flatMap(({ best }) => {
    if (!best) return [];
    const worked = best
      .explain()
      .text.split('; the claim ')[0]
      .slice(0, LONGEST_FACT / parts.length);
    return `${worked}: ${best.holds === undefined ? 'unknown' : best.holds}.`;
  });
  const { cause, figures, strangers } = readings;
  const missing = ranked.map(({ best }) => best?.lacks).find((lacks) => lacks?.startsWith('The table does not have'));
  return {
    chances,
    parts,
    missing,
    cause,
    figures,
    strangers,
    prior: prior as Calculation['prior'],
    facts: facts.join(' '),
  };
}
