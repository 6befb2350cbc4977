import { type Fact, openingOf, type PickOptions, pickFacts } from '@adduce/facts';
import { defineNouns } from '@adduce/knowledge';
import { fold, type Word, words } from '@adduce/text';
import type { Passage } from '@adduce/verdict';

const DISAMBIGUATION = /\b(?:may|can|commonly|often|usually) (?:also )?refers? to\b/;

const isName = (word?: Word) => Boolean(word && !word.stop && word.text !== 'I' && /^\p{Lu}/u.test(word.text));

/**
 * The facts for common sense: what the claim's subject is, from its article (among `openings`) or else from WordNet, and
 * then the best sentences that are about something that the claim names. Others would be noise that costs time.
 */
export async function backgroundOf(
  claim: string,
  openings: Passage[],
  passages: Passage[],
  options: PickOptions & { count: number },
) {
  const claimed = words(claim);
  const [subject] = [...openings, ...(await defineNouns(claim))]
    .filter(({ text }) => !DISAMBIGUATION.test(text.slice(0, 200)))
    .map((passage) => ({ passage, fit: fitOf(passage.title ?? '', claimed) }))
    .filter(({ fit }) => fit > 0)
    .sort((a, b) => b.fit - a.fit);
  const opening = subject ? openingOf(subject.passage, options) : [];

  const names = namesIn(claimed);
  function isOnTopic({ title = '', text }: Fact): boolean {
    const keys = new Set(words(`${title}. ${text}`).map(({ key }) => key));
    return !names.length || names.some((name) => name.every(({ key }) => keys.has(key)));
  }
  const picked = pickFacts(claim, [...passages, ...openings], { ...options, count: 4 * options.count })
    .filter((fact) => isOnTopic(fact) && !DISAMBIGUATION.test(fact.text))
    .filter(({ text }) => text !== opening[0]?.text);
  return [...opening, ...picked].slice(0, options.count);
}

/** How likely a title is to be the claim's subject: a whole name, of several words, that comes early. 0 is not at all. */
function fitOf(title: string, claimed: Word[]): number {
  const own = words(title.replace(/ \(.*\)$/, ''));
  const first = claimed.findIndex((_, from) => own.every((word, at) => isSpelt(word, claimed[from + at])));
  if (first < 0 || title.length < 2 || !own.length) return 0;
  const [start, last] = [claimed[first], claimed[first + own.length - 1]];
  const [before, after] = [claimed[first - 1], claimed[first + own.length]];
  if ((first > 1 && joinsName(before, start)) || joinsName(last, after)) return 0;
  const isCapitalised = /^\p{Lu}/u.test(start.text);
  // A common noun is the subject only of a claim that names nothing.
  if (!isCapitalised && claimed.slice(1).some(isName)) return 0;
  return (isCapitalised ? (first ? 3 : 2.6) : 1) + (own.length > 1 ? 1 : 0) - first / (claimed.length + 1);
}

/** Stems are too loose for titles: "University" is not "Universe". Only a plural or a possessive may differ. */
function isSpelt(title: Word, word?: Word): boolean {
  const [own, given] = [fold(title.text), fold(word?.text ?? '')];
  return [own, `${own}s`, `${own}es`, `${own}'s`, own.replace(/y$/, 'ies')].includes(given);
}

const joinsName = (a?: Word, b?: Word) => a && b && isName(a) && isName(b) && b.start - a.end === 1;

/** Runs of capitalised words. */
function namesIn(claimed: Word[]): Word[][] {
  const names: Word[][] = [];
  for (const [index, word] of claimed.entries()) {
    if (joinsName(claimed[index - 1], word)) names[names.length - 1].push(word);
    else if (isName(word)) names.push([word]);
  }
  return names;
}
