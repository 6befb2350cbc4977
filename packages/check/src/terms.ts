import { periods, quantities, words } from '@adduce/text';

/** What a sentence offers to match with evidence. */
export interface Terms {
  /** The keys of its content words, without numbers and periods. */
  keys: string[];
  /** Whether it states an amount. A date is not one, and nor is the 2 of "Table 2". */
  hasFigure: boolean;
  /** Whether it compares, ranks or tells of a change, which needs no figure to be true or false. */
  compares: boolean;
  /** Whether a word after its first has a capital. */
  hasName: boolean;
}

const COMPARES =
  /\b(?:than|most|least|fewest|(?:larg|bigg|small|high|low|old|new|young|cheap|fast|slow|long|short|earli|lat|b|strong|weak)est|worst|rose|risen|fell|fallen|grew|grown|shrank|(?:in|de)creased|declined|dropped|peaked|exceed(?:s|ed)|overtook|unchanged)\b/i;
const NUMBERS_A_PART =
  /\b(?:table|fig(?:ure|\.)|chart|section|chapter|appendix|page|note|step|version) ?$|\p{L}-$|\[$/iu;
/** Words that say nothing of what a sentence is about. */
const LIGHT = new Set(words('based located situated now currently still year quarter month').map(({ key }) => key));

export function keysOf(text: string): string[] {
  return words(text).flatMap(({ key, stop }) => (stop || /^\d/.test(key) ? [] : key));
}

/** The text with spaces in place of its periods. */
export function withoutPeriods(text: string): string {
  return periods(text).reduce(
    (rest, { start, end }) => rest.slice(0, start) + ' '.repeat(end - start) + rest.slice(end),
    text,
  );
}

export function termsOf(sentence: string): Terms {
  const text = withoutPeriods(sentence.replace(/https?:\S+/g, ''));
  const hasFigure = quantities(text).some(
    ({ start, end, form }) =>
      form !== 'ordinal' &&
      !/^(?:one|an? (?:year|month|week|day|second))$/i.test(text.slice(start, end)) &&
      !NUMBERS_A_PART.test(text.slice(Math.max(0, start - 12), start)),
  );
  // After such a verb, four digits are an amount that only looks like a year.
  const countsLikeAYear = /\b(?:has|had|have|sold|employs|employed|was|were) \d{4}\b/.test(sentence);
  return {
    keys: [...new Set(keysOf(text))].filter((key) => !LIGHT.has(key)),
    hasFigure: hasFigure || countsLikeAYear,
    compares: COMPARES.test(text),
    hasName: /\S +\p{Lu}\p{L}/u.test(text),
  };
}
