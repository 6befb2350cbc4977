import type { Field, View } from '@adduce/tables';
import { isWithin, periods, words } from '@adduce/text';
import { type Claim, maskOf, type Token } from './claim.js';
import { refersTo } from './thesaurus.js';

/** How alike two words are in meaning, from 0 to 1. */
export type Similarity = (a: string, b: string) => number;

/** How far a claim names a field. */
export interface FieldLink {
  field: Field;
  keys: string[];
  /** The share of its name that the claim has, from 0 to 1. */
  score: number;
  /** The claim's words that name it, and those of them that do so exactly. */
  words: number;
  exact: number;
  /** Where the claim names it, if it does. */
  at?: number;
  /** For a field that has a period, and a claim that has any: whether they are the same. */
  period?: 'same' | 'within' | 'other';
  /** Where the claim gives that period. */
  periodAt?: number;
}

interface NameWord {
  text: string;
  key: string;
  weight: number;
  isAcronym: boolean;
}

/** Below this, two words are unrelated; above the second, one can stand for the other. */
const [RELATED, ALIKE] = [0.25, 0.42];

const names = new WeakMap<View, NameWord[][]>();

/** Words that many fields share say little, and so do those in brackets or in a section's heading. */
function namesOf(view: View): NameWord[][] {
  const split = view.fields.map(({ name, section = '' }) => {
    // A digit on the end of a word is a footnote's mark.
    const spaced = name.replace(/_|(?<=\p{Ll})(?=\p{Lu}\p{Ll})|(?<=\p{Ll}{5})\d$/gu, ' ');
    const dates = periods(spaced);
    const bracket = spaced.includes('(') && !spaced.startsWith('(') ? spaced.lastIndexOf('(') : spaced.length;
    return words(`${spaced} ${section}`)
      .filter(
        ({ stop, start, key }) =>
          !stop &&
          !(start >= bracket && /^\d$/.test(key)) &&
          !dates.some((date) => start >= date.start && start < date.end),
      )
      .map(({ text, key, start }) => ({
        text: text.toLowerCase(),
        key,
        isAcronym: /^\p{Lu}{2,5}s?$/u.test(text) || (/^[a-z]{3,4}$/.test(text) && name === name.toLowerCase()),
        weight: start >= bracket ? 0.25 : /^(?:total|net|number|no|avg)$/i.test(text) ? 0.4 : 1,
      }));
  });
  const holders = new Map<string, number>();
  for (const name of split)
    for (const key of new Set(name.map((word) => word.key))) holders.set(key, (holders.get(key) ?? 0) + 1);
  return split.map((name) =>
    name.map((word) => ({ ...word, weight: word.weight / Math.sqrt(holders.get(word.key) ?? 1) })),
  );
}

export function linkFields(claim: Claim, view: View, similarity?: Similarity): FieldLink[] {
  if (!names.has(view)) names.set(view, namesOf(view));
  const content = claim.tokens.filter(({ bit }) => bit);

  function strength({ text, key }: NameWord, token: Token): number {
    if (key === token.key || key === token.root) return 1;
    if (/\d/.test(key + token.key)) return 0;
    const [short, long] = [text, token.lower].sort((a, b) => a.length - b.length);
    if (
      (short.length >= 3 && long.startsWith(short) && (short === text || short.length > 3)) ||
      (short.length >= 6 && long.startsWith(short.slice(0, 5)))
    )
      return 0.8;
    if (refersTo(token.root, key)) return 0.65;
    const alike = similarity?.(text, token.lower) ?? 0;
    return alike < RELATED ? 0 : Math.min(alike, 0.6);
  }
  function matchOf(word: NameWord): { tokens: Token[]; strength: number } {
    const best = content
      .map((token) => ({ tokens: [token], strength: strength(word, token) }))
      .reduce((a, b) => (b.strength > a.strength ? b : a), { tokens: [], strength: 0 });
    const spelt = word.isAcronym && best.strength < 0.9 && runWithInitials(claim.tokens, word.text);
    return spelt ? { tokens: spelt, strength: 0.9 } : best;
  }

  return view.fields.map((field, index) => {
    const name = (names.get(view) as NameWord[][])[index];
    const short = abbreviationOf(
      name.filter(({ weight }) => weight > 0.25),
      claim,
    );
    const matches = name.map((word) => (short ? { tokens: short, strength: 0.9 } : matchOf(word)));
    const total = name.reduce((sum, { weight }) => sum + weight, 0);
    const above = (least: number) => matches.flatMap((match) => (match.strength >= least ? match.tokens : []));
    const exact = content.filter(({ key }) => name.some((word) => word.key === key));
    const alike = content.filter(({ root }) => name.some(({ key, weight }) => weight > 0.25 && refersTo(root, key)));
    const link: FieldLink = {
      field,
      keys: name.slice(0, 3).map(({ key }) => key),
      score: total && matches.reduce((sum, match, at) => sum + match.strength * name[at].weight, 0) / total,
      words: maskOf([...above(ALIKE), ...exact, ...alike]),
      exact: maskOf([...above(0.8), ...exact]),
      at: (above(0.8)[0] ?? above(ALIKE)[0])?.at,
    };
    return field.period && claim.periods.length ? withPeriod(link, claim, total === 0) : link;
  });
}

function withPeriod(link: FieldLink, claim: Claim, isOnlyPeriod: boolean): FieldLink {
  const own = link.field.period as NonNullable<Field['period']>;
  const around = claim.periods.filter(
    (each) => isWithin(own, each) || (each.days && !own.months && each.year === own.year),
  );
  const same = around.find((each) => !each.months === !own.months || each.days || own.days);
  if (!around.length) return { ...link, period: 'other' };
  const words = around.reduce((mask, each) => mask | each.words, 0);
  const { at } = same ?? around[0];
  return {
    ...link,
    period: same ? 'same' : 'within',
    periodAt: at,
    at: link.at ?? at,
    score: isOnlyPeriod ? 1 : link.score,
    words: link.words | words,
    exact: link.exact | words,
  };
}

/** "word error rate", for WER. */
function runWithInitials(tokens: Token[], acronym: string): Token[] | undefined {
  for (const usable of [tokens, tokens.filter(({ stop }) => !stop)]) {
    const from = usable
      .map(({ lower }) => lower[0])
      .join('')
      .indexOf(acronym);
    if (from >= 0) return usable.slice(from, from + acronym.length);
  }
  return undefined;
}

/** "R&D" or "COGS", for a name that is spelt out; or "capex", from the starts of two words. */
function abbreviationOf(name: NameWord[], { text, tokens }: Claim): Token[] | undefined {
  if (name.length < 2 || !name.every(({ text }) => /^[a-z\d]/.test(text))) return undefined;
  const initials = name.map((word) => word.text[0].toUpperCase()).join('[&O]?');
  const match = new RegExp(`\\b${initials}\\b`).exec(text);
  if (match) return tokens.filter(({ start }) => start >= match.index && start < match.index + match[0].length);
  const [first, second] = name.map((word) => word.text);
  const blend = tokens.find(
    ({ lower }) =>
      lower.length > 3 && lower.endsWith('ex') && second.startsWith('ex') && first.startsWith(lower.slice(0, -2)),
  );
  return blend && [blend];
}
