import type { View } from '@adduce/tables';
import { isDate, type Measure } from '../language/measures.js';
import { type Claim, maskOf, type NumberMention, sizeOf, type Token } from '../reading/claim.js';
import { directionOf, HINTS } from '../reading/lexicon.js';
import type { FieldLink } from '../reading/link-fields.js';
import type { ValueLink } from '../reading/link-values.js';

/** One decision in reading a claim: the words that it explains, what the ranker is told of it, and how unlikely it looks. */
export interface Choice {
  words: number;
  tags: string[];
  cost: number;
}

export const choice = (cost: number, words: number, ...tags: string[]): Choice => ({ cost, words, tags });

export interface Links {
  view: View;
  fields: FieldLink[];
  values: ValueLink[];
}

/** A claim, or one part of it, set against one view of a table. A part may borrow what the rest of its claim names. */
export interface Clause extends Links {
  claim: Claim;
  tokens: Token[];
  words: number;
  numbers: NumberMention[];
  hints: Record<keyof typeof HINTS, boolean>;
  /** The words that point up or down, other than those that name something in the table. */
  cues: Token[];
  negators: Token[];
  /** What it costs to leave these words of the clause unexplained. */
  worth(words: number): number;
  /** The words that plainly name something: a field, a cell, a number or a period. */
  naming: number;
  /** The "first" of "first passed 100", or "overtook". */
  first?: Token;
  superlatives: Token[];
  /** Where a word such as "than" parts what is compared, or -1. */
  pivot: number;
  /** The words that every reading must explain, since a claim is supported only if all of it is. */
  required: number;
}

const PIVOT =
  /^(?:as|compared|versus|vs|against|before|after|above|below|behind|ahead|exceed\w*|out\w{3,}|beat\w*|overt\w+|trail\w*)$/;

export function clauseOf(claim: Claim, tokens: Token[], links: Links, allLinks: Links[]): Clause {
  const words = maskOf(tokens);
  const union = (items: { words: number }[]) => items.reduce((mask, each) => mask | each.words, 0);
  const numbers = claim.numbers.filter((number) => number.words & words);
  const fields = allLinks.flatMap((each) => each.fields);
  // The "month" of "every month" says how to read a series, though a column has that name.
  const steps = maskOf(claim.tokens.filter(({ key }) => /^(?:dai|day|week|month|quarter|year|period|date)$/.test(key)));
  const named = union([
    ...allLinks.flatMap(({ values }) => values.filter(({ score }) => score >= 0.5)),
    ...fields.filter(({ score }) => score >= 0.45).map(({ exact }) => ({ words: exact & ~steps })),
    ...claim.periods,
  ]);
  const naming = words & (named | union(numbers.filter(({ isDoubtful }) => !isDoubtful)));
  const hinting = words & ~naming & union([...fields, ...allLinks.flatMap(({ values }) => values)]);
  const lower = tokens.map((token) => (token.bit & named && !token.polarity ? '_' : token.lower)).join(' ');
  const inValues = union(links.values.filter(({ score }) => score === 1));
  const cues = tokens.filter(({ polarity }) => polarity);
  const isDated = allLinks.some(({ view }) => view.fields.some(({ type, period }) => type === 'date' || period));
  const hasYears = links.view.time?.periods?.some((period) => period?.year);
  const exactly = union(fields.map(({ exact }) => ({ words: exact })));
  // One bit stands for each, since a name may be matched in part.
  const lastBit = ({ words }: { words: number }) => ({ words: words && 2 ** Math.floor(Math.log2(words)) });
  const required = [
    ...numbers
      .filter(({ isDoubtful }) => !isDoubtful)
      .map(({ start, end }) => ({
        words: maskOf(
          tokens.filter((token) => token.start >= start && token.end <= end && /\d/.test(token.key)).slice(0, 1),
        ),
      })),
    ...numbers.filter(({ form, isDoubtful }) => form === 'fraction' && !isDoubtful).map(lastBit),
    ...(isDated
      ? claim.periods.filter(
          ({ months, words }) => (months || hasYears || claim.periods.length > 1) && (months || words & ~claim.known),
        )
      : []
    ).map(lastBit),
    ...allLinks[0].values.filter(({ score, words }) => score === 1 && !(words & (exactly | claim.known))).map(lastBit),
  ];
  const superlatives = cues.filter(({ lower, bit }) => /est$/.test(lower) && lower !== 'latest' && !(bit & named));
  const isSeries = allLinks.some(({ view }) => view.time || view.panel);
  const first = tokens.find(
    ({ lower, bit, at }) =>
      isSeries &&
      !(bit & named) &&
      (/^overt/.test(lower) ||
        (lower === 'first' &&
          /^(?:time|\w+ed|rose|fell|hit|broke|overtook|went|beat)$/.test(claim.tokens[at + 1]?.lower))),
  );
  const free = cues.filter(({ bit }) => !(bit & named));
  return {
    ...links,
    claim,
    tokens,
    words,
    numbers,
    naming,
    first,
    superlatives,
    pivot:
      (
        tokens.find(({ lower }) => lower === 'than') ??
        tokens.findLast(({ lower, bit }) => !(bit & named) && PIVOT.test(lower))
      )?.at ?? -1,
    required:
      words &
      (union(required) | maskOf(superlatives) | (first?.lower === 'first' && claim.periods.length ? first.bit : 0)),
    hints: Object.fromEntries(
      Object.entries(HINTS).map(([name, pattern]) => [name, pattern.test(lower)]),
    ) as Clause['hints'],
    cues: free.length ? free : cues.filter(({ bit }) => !(bit & inValues)),
    negators: tokens.filter(({ isNegator, bit }) => isNegator && !(bit & (inValues | union(numbers)))),
    worth: (mask) => sizeOf(mask & naming & ~claim.known) + 0.4 * sizeOf(mask & (hinting | (naming & claim.known))),
  };
}

/** A word that only places something in time is a weak sign of direction, unless dates are what is compared. */
export function cueFor({ cues }: Clause, measure: Measure, near?: number): { cue?: Token; direction: number } {
  const aboutTime = isDate(measure) || measure.unit?.dimension === 'time' || measure.fields[0].type === 'date';
  const distance = ({ at, polarity, stop, lower }: Token) =>
    (near === undefined ? at / 4 : Math.abs(at - near)) +
    (polarity?.scale === 'time' && !aboutTime ? 30 : 0) +
    (stop && /^(?:over|under|up)$/.test(lower) ? 2.5 : 0) -
    (/(?:er|est)$|^(?:more|less|most|least)$/.test(lower) ? 2 : 0);
  const [cue] = cues.toSorted((a, b) => distance(a) - distance(b));
  return { cue, direction: cue?.polarity ? directionOf(cue.polarity, measure.name, isDate(measure)) : 0 };
}

/** A number as one of a few names, so that the ranker can learn a weight for each. */
export const bucket = (value: number, ...limits: number[]) => limits.filter((limit) => value >= limit).length;
