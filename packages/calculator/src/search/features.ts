import { isMoney } from '@adduce/text';
import type { Statement } from '../language/statements.js';
import { sizeOf, type Token } from '../reading/claim.js';
import { bucket, type Clause } from './clause.js';
import type { Proposal } from './proposals.js';

const COST_STEP = 0.2;

/** What kind of word a reading has left unexplained. */
function classOf({ claim, naming, values, fields }: Clause, { bit, text, at, polarity, lower }: Token): string {
  const among = (items: { words: number }[]) => items.some(({ words }) => words & bit);
  if (among(claim.periods)) return 'period';
  if (among(claim.numbers)) return bit & naming ? 'number' : 'doubtful';
  if (bit & naming) return among(values) ? 'value' : 'field';
  if (at > 0 && /^\p{Lu}/u.test(text)) return 'name';
  if (polarity) return `${polarity.scale} ${/est$/.test(lower)}`;
  if (among(values) || among(fields)) return 'hint';
  return /(?:ed|ing|ly)$/.test(lower) ? 'verb' : 'word';
}

/**
 * All that the ranker is told of a reading. It is never told whether the reading holds, only whether the result is of the
 * claim's order of size, so it can't choose one to fit the verdict.
 */
export function featuresOf(
  { clause, form, operation, choices, words, measure, cost }: Proposal,
  { ratio, lacks }: Statement,
  isNegated: boolean,
): string[] {
  const features = [
    `${form} ${operation}`,
    `${form} negated ${isNegated}`,
    `turned ${clause.view.turned} ${Boolean(clause.view.time)}`,
    ...choices.flatMap(({ tags }) => tags),
  ];
  const size =
    ratio === undefined || Number.isNaN(ratio)
      ? 'none'
      : bucket(Math.abs(Math.log(ratio)), Math.log(2.2), Math.log(5), Math.log(30));
  features.push(`size ${size} ${form}`, `size ${size}`, `lacks ${lacks?.slice(0, 13)} ${form}`);
  // The search's own order is a good guess, so the ranker is given it, as one feature for each step of cost.
  features.push(...Array(Math.round(cost / COST_STEP)).fill('cost'));
  for (const [hint, isThere] of Object.entries(clause.hints))
    if (isThere) features.push(`hint ${hint} ${form}`, `hint ${hint} ${operation}`);

  const exact = measure?.links.reduce((mask, link) => mask | link.exact, 0) ?? 0;
  const keys =
    measure?.links.flatMap(({ score, keys, field }) =>
      score < 0.7 ? [...keys.slice(0, 2), `unit ${isMoney(field.unit) || (field.unit?.dimension ?? field.type)}`] : [],
    ) ?? [];
  const surest = measure && bucket(Math.min(...measure.links.map(({ score }) => score)), 0.15, 0.4, 0.8);
  const beside = (token: Token) => [-1, 1].map((side) => Boolean(clause.claim.tokens[token.at + side]?.bit & exact));
  for (const token of clause.tokens) {
    const isExplained = token.bit & words;
    if (isExplained && token.bit & (exact | clause.naming) && !token.polarity) continue;
    const word = token.stop || token.polarity ? token.lower : token.key;
    if (token.stop || token.polarity) features.push(`${word} in ${form}`);
    features.push(`${word} with ${operation}`);
    if (!token.bit) continue;
    for (const key of keys) features.push(`${token.key} names ${key}`);
    if (isExplained) continue;
    const kind = classOf(clause, token);
    features.push(
      `leaves ${kind}`,
      `leaves word ${word}`,
      `leaves ${kind} field ${surest}`,
      `leaves ${kind} beside ${beside(token)}`,
      `leaves ${kind} after ${token.at ? clause.claim.tokens[token.at - 1].stop && clause.claim.tokens[token.at - 1].lower : 'nothing'}`,
    );
    if (token.polarity || token.bit & clause.naming) features.push(`leaves ${kind} in ${form}`);
  }
  features.push(`leaves ${Math.min(3, sizeOf(clause.naming & ~words))} named`);
  return features;
}

/** What the ranker is told of a clause as a whole, to judge whether the table settles it at all. */
export function clauseFeatures(clause: Clause, kind: string): string[] {
  const loose = clause.tokens.filter(({ bit }) => !(bit & clause.naming));
  return [
    `table ${kind}`,
    `named ${Math.min(5, sizeOf(clause.naming))}`,
    `numbers ${Math.min(2, clause.numbers.length)}`,
    ...Object.entries(clause.hints).flatMap(([hint, isThere]) => (isThere ? `hint ${hint}` : [])),
    ...loose.flatMap((token) => [token.key, ...(token.bit ? [`class ${classOf(clause, token)}`] : [])]),
  ];
}
