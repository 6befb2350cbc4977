import type { Field, View } from '@adduce/tables';
import { words } from '@adduce/text';
import { type Claim, maskOf, type Token } from './claim.js';

/** Cells of one field that some of a claim's words name. */
export interface ValueLink {
  field: Field;
  texts: Set<string>;
  words: number;
  at: number;
  /** The share of the cells' words that the claim has, from 0 to 1. */
  score: number;
}

interface Entry {
  text: string;
  keys: string[];
}

/** For each field, its distinct texts by each of their words' keys, and by those keys' first letters. */
const indexes = new WeakMap<Field, Map<string, Entry[]>>();

const PLAIN_NUMBER = /^[^\p{L}\d]*[\d,.]+\s?\S{0,3}$/u;
const looseKey = (key: string) => (/^\p{L}{4}/u.test(key) ? `~${key.slice(0, 4)}` : key);

function indexOf(field: Field): Map<string, Entry[]> {
  const index = new Map<string, Entry[]>();
  for (const text of new Set(field.texts)) {
    if (field.type === 'number' && PLAIN_NUMBER.test(text)) continue;
    const all = words(text.replaceAll('_', ' '));
    const keys = (all.some(({ stop }) => !stop) ? all.filter(({ stop }) => !stop) : all).map(({ key }) => key);
    const entry = { text, keys };
    for (const key of new Set([...keys, ...keys.map(looseKey)])) index.get(key)?.push(entry) ?? index.set(key, [entry]);
  }
  return index;
}

export function linkValues(claim: Claim, view: View): ValueLink[] {
  const content = claim.tokens.filter(({ bit }) => bit);
  const inPeriods = claim.periods.reduce((mask, { words }) => mask | words, 0);

  return view.fields.flatMap((field) => {
    if (field.type === 'flag') return [];
    if (!indexes.has(field)) indexes.set(field, indexOf(field));
    const index = indexes.get(field) as Map<string, Entry[]>;
    // A date is matched as a period, so only the other words of such a field count.
    const usable =
      field.type === 'date' ? content.filter(({ bit, key }) => !(bit & inPeriods) && !/^\d/.test(key)) : content;
    const keyOf = ({ key }: Token) => (index.has(key) ? key : looseKey(key));
    const links = new Map<number, ValueLink>();

    for (const { text, keys } of new Set(usable.flatMap((token) => index.get(keyOf(token)) ?? []))) {
      const fit = (token: Token) =>
        keys.includes(token.key) ? 1 : keys.some((key) => looseKey(key) === keyOf(token)) ? 0.6 : 0;
      const run = longestRun(usable, fit);
      const score = Math.min(1, run.reduce((sum, token) => sum + fit(token), 0) / new Set(keys).size);
      const isBareNumber =
        run.every(({ key }) => /^\d/.test(key)) && (run.length === 1 ? score < 1 || field.type === 'number' : false);
      if (isBareNumber) continue;
      const mask = maskOf(run);
      const known = links.get(mask);
      if (!known || (score === 1 && known.score < 1))
        links.set(mask, { field, texts: new Set([text]), words: mask, at: run[0].at, score });
      else if (score === 1 || known.score < 1) {
        known.texts.add(text);
        known.score = Math.max(known.score, score);
      }
    }
    const all = [...links.values()];
    return all.filter((own) => !all.some((other) => other !== own && (own.words & other.words) === own.words));
  });
}

/** The longest stretch of tokens that fit, with no key twice. */
function longestRun(tokens: Token[], fit: (token: Token) => number): Token[] {
  let [best, run]: Token[][] = [[], []];
  for (const token of tokens) {
    if (!fit(token)) run = [];
    else run = [...run.slice(run.findIndex(({ key }) => key === token.key && !/^\d/.test(key)) + 1), token];
    if (run.length > best.length) best = run;
  }
  return best;
}
