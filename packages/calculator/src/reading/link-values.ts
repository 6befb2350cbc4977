import type { Field, View } from '@adduce/tables';
import { words } from '@adduce/text';
import { type Claim, maskOf, sizeOf, type Token } from './claim.js';
import { refersTo } from './thesaurus.js';

/** Cells of one field that some of a claim's words name. */
export interface ValueLink {
  field: Field;
  texts: Set<string>;
  words: number;
  at: number;
  /** The share of the cells' words that the claim has, from 0 to 1. */
  score: number;
  how: keyof typeof FIT | 'numbered';
}

interface Entry {
  text: string;
  keys: string[];
  /** How many of its keys are outside brackets. */
  size: number;
}

/** For each field, its distinct texts by each of their words' keys, and by those keys' first letters. */
const indexes = new WeakMap<Field, Map<string, Entry[]>>();

const PLAIN_NUMBER = /^[^\p{L}\d]*[\d,.]+\s?\S{0,3}$/u;
const NUMBERED = /^(?:\d{4}-)?(\p{L})\p{L}{0,7}[ .-]?0*(\d{1,3})(?: \(.*\))?$/u;
const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)\w*day/i;
/** Only a short list, such as of statuses or line items, is searched by meaning. */
const MOST_KEYS_MEANT = 120;
const FIT = { spelt: 1, loose: 0.6, meant: 0.55 };

const COUNTRIES = new Intl.DisplayNames('en', { type: 'region' });

const looseKey = (key: string) => (/^\p{L}{4}/u.test(key) ? `~${key.slice(0, 4)}` : key);

function indexOf(field: Field): Map<string, Entry[]> {
  const index = new Map<string, Entry[]>();
  for (const text of new Set(field.texts)) {
    if (field.type === 'number' && PLAIN_NUMBER.test(text)) continue;
    const isCode = /^[A-Z]{2}$/.test(text) && /country|nation|market/i.test(field.name);
    const all = words(isCode ? `${text} (${COUNTRIES.of(text)})` : text.replaceAll('_', ' '));
    const own = all.some(({ stop }) => !stop) ? all.filter(({ stop }) => !stop) : all;
    const keys = own.map(({ key }) => key);
    const bracket = isCode || field.type === 'date' ? 2 : text.indexOf('(', 1);
    const entry = {
      text,
      keys,
      size: new Set(own.flatMap(({ key, start }) => (bracket < 0 || start < bracket ? key : []))).size || 1,
    };
    const numbered = NUMBERED.exec(text.toLowerCase());
    for (const key of new Set([...keys, ...keys.map(looseKey), ...(numbered ? [`#${numbered[1]}${numbered[2]}`] : [])]))
      index.get(key)?.push(entry) ?? index.set(key, [entry]);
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
    if (!index.size) return [];
    // A date is matched as a period, so only the other words of such a field count.
    const usable =
      field.type === 'date' ? content.filter(({ bit, key }) => !(bit & inPeriods) && !/^\d/.test(key)) : content;
    // "Email visits" does not name the row "Total visits".
    const namesTotal = ({ texts, score }: ValueLink) =>
      score < 1 &&
      view.totals.some((record) => texts.size === 1 && texts.has(field.texts[record])) &&
      !content.some(({ key }) => key === 'total');
    const numbered = byNumber(field, index, claim);
    const rest = usable.filter(({ bit }) => !numbered.some(({ words }) => words & bit));
    const links = [...byWords(field, index, rest), ...numbered].filter((link) => !namesTotal(link));
    const isInside = (own: ValueLink, other: ValueLink) => own.words !== other.words && !(own.words & ~other.words);
    const outer = links.filter((own) => !links.some((other) => isInside(own, other)));
    // Of two mentions of one cell, the fuller stands.
    const isRepeat = (own: ValueLink, at: number) =>
      outer.some(
        (other, place) =>
          (other.score > own.score || (other.score === own.score && place < at)) &&
          [...own.texts].every((text) => other.texts.has(text)),
      );
    return outer.filter((own, at) => !isRepeat(own, at));
  });
}

function byWords(field: Field, index: Map<string, Entry[]>, tokens: Token[]): ValueLink[] {
  const known = index.size <= 2 * MOST_KEYS_MEANT && field.type === 'text' ? [...index.keys()] : [];
  const reaches = new Map(
    tokens.map((token) => {
      const key = index.has(token.key) ? token.key : (words(WEEKDAY.exec(token.lower)?.[1] ?? '')[0]?.key ?? token.key);
      const meant = index.has(key) ? [] : known.filter((each) => refersTo(token.root, each));
      return [token, { key, meant, loose: index.has(key) ? key : looseKey(key) }];
    }),
  );
  const entries = new Set(
    [...reaches.values()].flatMap(({ loose, meant }) => [loose, ...meant].flatMap((key) => index.get(key) ?? [])),
  );
  const links = new Map<number, ValueLink[]>();

  for (const { text, keys, size } of entries) {
    function howOf(token: Token): keyof typeof FIT | undefined {
      const { key, loose, meant } = reaches.get(token) as { key: string; loose: string; meant: string[] };
      if (keys.includes(key)) return 'spelt';
      return keys.some((each) => looseKey(each) === loose)
        ? 'loose'
        : keys.some((each) => meant.includes(each))
          ? 'meant'
          : undefined;
    }
    const isFigures = keys.every((key) => /^\d/.test(key));
    for (const run of runsOf(tokens, howOf, keys.length)) {
      const hows = run.map(howOf) as (keyof typeof FIT)[];
      // "2 - 1" is not "1 - 2".
      const score =
        isFigures && run[0].key !== keys[0] ? 0 : Math.min(1, hows.reduce((sum, how) => sum + FIT[how], 0) / size);
      const isBareNumber = run.length === 1 && /^\d/.test(run[0].key) && (score < 1 || field.type === 'number');
      const how = hows.includes('spelt') ? 'spelt' : hows[0];
      if (isBareNumber || !score || (how === 'meant' && size > 2)) continue;
      const link: ValueLink = { field, texts: new Set([text]), words: maskOf(run), at: run[0].at, score, how };
      links.get(link.words)?.push(link) ?? links.set(link.words, [link]);
    }
  }
  return [...links.values()].flatMap(merged);
}

/** The same words may name all the cells that have them, or only the one that they fit best. */
function merged(links: ValueLink[]): ValueLink[] {
  const score = links.reduce((most, link) => Math.max(most, link.score), 0);
  const best = links.filter((link) => link.score === score);
  const union = (some: ValueLink[]) => ({ ...best[0], texts: new Set(some.flatMap(({ texts }) => [...texts])) });
  if (best.length === links.length || (score === 1 && sizeOf(best[0].words) > 1)) return [union(best)];
  return [union(best), { ...union(links), score: 0.9 * Math.min(score, 0.5) }];
}

/** "Weeks 10 and 11", for the cells W10 and W11. */
function byNumber(field: Field, index: Map<string, Entry[]>, { tokens }: Claim): ValueLink[] {
  return tokens.flatMap((token) => {
    if (!/^\d+$/.test(token.key)) return [];
    const noun = tokens.slice(0, token.at).findLast(({ key }) => !/^(?:\d+|and|to|or)$/.test(key));
    const entries = noun?.bit ? index.get(`#${noun.lower[0]}${token.key}`) : undefined;
    if (!noun || !entries) return [];
    const words = token.bit | (noun.at === token.at - 1 ? noun.bit : 0);
    return {
      field,
      texts: new Set(entries.map(({ text }) => text)),
      words,
      at: noun.at === token.at - 1 ? noun.at : token.at,
      score: 1,
      how: 'numbered' as const,
    };
  });
}

/** The stretches of tokens that fit, with no key twice, and none longer than the cell. */
function runsOf(tokens: Token[], fits: (token: Token) => unknown, most: number): Token[][] {
  const runs: Token[][] = [[]];
  for (const token of tokens) {
    const run = runs[runs.length - 1];
    if (!fits(token)) runs.push([]);
    else if (run.length === most || run.some(({ key }) => key === token.key && !/^\d/.test(key))) runs.push([token]);
    else run.push(token);
  }
  return runs.filter(({ length }) => length);
}
