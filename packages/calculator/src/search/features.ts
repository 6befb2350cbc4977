import { isMoney } from '@adduce/text';
import type { Statement } from '../language/statements.js';
import { sizeOf, type Token } from '../reading/claim.js';
import type { FieldLink } from '../reading/link-fields.js';
import { isMeasureWord } from '../reading/thesaurus.js';
import { bucket, type Clause } from './clause.js';
import type { Proposal } from './proposals.js';

const POOLED = /(?:^|^pair |^order )(?:total|average|last)$/;
const COST_STEP = 0.25;
const SIZES = [1.35, 2.2, 5, 30].map(Math.log);

/** What kind of word a reading has left unexplained. */
function classOf({ claim, naming, values, fields }: Clause, { bit, text, at, polarity, lower }: Token): string {
  const among = (items: { words: number }[]) => items.some(({ words }) => words & bit);
  if (among(claim.periods)) return 'period';
  if (among(claim.numbers)) return bit & naming ? 'number' : 'doubtful';
  if (bit & claim.known) return bit & naming ? 'known name' : 'known';
  if (bit & naming) return among(values) ? 'value' : 'field';
  if (at > 0 && /^\p{Lu}/u.test(text)) return 'name';
  if (polarity) return `${polarity.scale} ${/est$/.test(lower)}`;
  if (among(values) || among(fields)) return 'hint';
  return /(?:ed|ing|ly)$/.test(lower) ? 'verb' : 'word';
}

const wordOf = ({ stop, polarity, lower, key }: Token) => (stop || polarity ? lower : key);

/** A token as its neighbours see it: a function word is itself, and any other is its class. */
const shapeOf = (clause: Clause, token?: Token) => (token ? (token.bit ? classOf(clause, token) : token.lower) : 'end');

/** The words that say what to do, and not what to do it to. */
function wordingOf(clause: Clause): string[] {
  const { tokens, naming, hints, claim } = clause;
  const isNumber = ({ bit }: Token) => claim.numbers.some(({ words }) => words & bit);
  return [
    ...new Set(tokens.filter((token) => token.polarity || !(token.bit & naming || isNumber(token))).map(wordOf)),
    ...Object.entries(hints).flatMap(([hint, isThere]) => (isThere ? `hint ${hint}` : [])),
    ...new Set(clause.cues.map(({ lower }) => `cue ${/(?:er|est)$/.exec(lower)?.[0]}`)),
    `periods ${Math.min(3, claim.periods.length)}`,
    `negators ${clause.negators.length}`,
  ];
}

/** Lets the ranker learn which words reach a field that is not plainly named. */
function guessing({ tokens, naming }: Clause, { keys, field }: FieldLink): string[] {
  const names = [...keys.slice(0, 2), `unit ${isMoney(field.unit) || (field.unit?.dimension ?? field.type)}`];
  return tokens.flatMap(({ bit, key }) => (bit & ~naming ? names.map((name) => `${key} names ${name}`) : []));
}

/** Sales add up over months, while a headcount or a rate doesn't. */
function pooling({ keys, field }: FieldLink, how: string): string[] {
  return [...keys, isMoney(field.unit) || field.unit?.dimension].map((key) => `${how} pools ${key}`);
}

/** `surest` is how plainly the reading's fields are named, and `beside` whether their names are next to the token. */
function leaving(clause: Clause, token: Token, surest: number | undefined, beside: boolean[]): string[] {
  const kind = classOf(clause, token);
  const [before, after] = [-1, 1].map((side) => shapeOf(clause, clause.claim.tokens[token.at + side]));
  const word = wordOf(token);
  return [
    `leaves ${kind}`,
    `leaves word ${word}`,
    `leaves word ${word} field ${surest === undefined ? 'none' : surest > 1}`,
    `leaves ${kind} field ${surest}`,
    `leaves ${kind} beside ${beside}`,
    `leaves ${kind} after ${before}`,
    `leaves ${kind} before ${after}`,
    `leaves ${kind} measure ${isMeasureWord(token.key)} field ${surest}`,
  ];
}

/**
 * Makes the function that gives all that the ranker is told of a reading, in groups that the clause's readings share. It is
 * never told whether the reading holds, only how near the result is in size, so it can't choose one to fit the verdict.
 */
export function describer(clause: Clause, clauses: Clause[]) {
  const made = new Map<unknown, string[]>();
  const shared = (key: unknown, make: () => string[]) => made.get(key) ?? (made.set(key, make()).get(key) as string[]);
  const group = (...features: string[]) => shared(features[0], () => features);
  const wording = wordingOf(clause);
  const crossed = (name: string) => shared(name, () => [name, ...wording.map((word) => `${word} with ${name}`)]);
  const { turned, time } = clause.view;
  const views = clauses.map(({ view }) => Boolean(view.time)).join();

  return (
    { form, operation, choices, words, measure, cost }: Proposal,
    { ratio, lacks }: Statement,
    isNegated: boolean,
  ) => {
    const size = ratio === undefined || Number.isNaN(ratio) ? 'none' : bucket(Math.abs(Math.log(ratio)), ...SIZES);
    const steps = Math.round(cost / COST_STEP);
    const links = measure?.links ?? [];
    const exact = links.reduce((mask, link) => mask | link.exact, 0);
    const surest = measure && bucket(Math.min(...links.map(({ score }) => score)), 0.15, 0.4, 0.8);
    const left = clause.tokens.filter(({ bit }) => bit & ~words);
    const lack = lacks?.slice(0, 13);
    return [
      group(
        `${form} by ${operation}`,
        `form ${form}`,
        `turned ${turned} ${Boolean(time)} ${views}`,
        `turned ${turned} ${views} ${form}`,
      ),
      crossed(`arithmetic ${/growth|minus|over|plus|times|share|spread/.exec(operation)?.[0]}`),
      crossed(`source ${/^pair|^step/.exec(operation)?.[0] ?? links.length}`),
      crossed(`shape ${form.replace(/^(?:pair|order) (?=total|average|highest|lowest|last)/, '')}`),
      group(`size ${size} ${form}`, `size ${size}`),

      group(`lacks ${lack} ${form}`, `lacks ${lack}`),
      group(`negated ${isNegated} ${form}`),
      // The search's own order is a good guess, so the ranker is given it, as one feature for each step of cost.
      shared(steps, () => [`cost ${steps}`, ...Array(steps).fill('cost')]),
      group(`leaves ${Math.min(3, sizeOf(clause.naming & ~words))} named of ${Math.min(5, left.length)}`),
      ...choices.map(({ tags }) => tags),
      ...(POOLED.test(form) ? links.slice(0, 1).map((link) => pooling(link, form.replace(/^\w+ /, ''))) : []),
      ...links.filter(({ score }) => score < 0.7).map((link) => shared(link, () => guessing(clause, link))),
      ...left.map((token) => {
        const beside = [-1, 1].map((side) => Boolean((clause.claim.tokens[token.at + side]?.bit ?? 0) & exact));
        return shared(`${token.at} ${surest} ${beside}`, () => leaving(clause, token, surest, beside));
      }),
      ...left
        .filter(({ polarity, bit }) => polarity || bit & clause.naming)
        .map((token) => shared(`${token.at} ${form}`, () => [`leaves ${classOf(clause, token)} in ${form}`])),
    ];
  };
}

/** What the ranker is told of a clause as a whole, to judge whether the table settles it at all. */
export function clauseFeatures(clause: Clause, kind: string): string[] {
  const loose = clause.tokens.filter(({ bit }) => bit & ~clause.naming);
  const measures = clause.fields.filter(({ field }) => field.type === 'number');
  return [
    `table ${kind}`,
    `named ${Math.min(5, sizeOf(clause.naming))}`,
    `numbers ${Math.min(2, clause.numbers.length)}`,
    `best field ${bucket(Math.max(0, ...measures.map(({ score }) => score)), 0.15, 0.4, 0.8)}`,
    ...wordingOf(clause),
    ...loose.map((token) => `class ${classOf(clause, token)} ${isMeasureWord(token.key)}`),
  ];
}
