import { sentences, words } from '@adduce/text';
import type { Passage } from '@adduce/verdict';
import type { Pair } from './written.js';

type Edit = (sentence: string, next: () => number, names: string[]) => string | undefined;

const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const MONTH = new RegExp(String.raw`\b(?:${MONTHS.join('|')})(?= \d)`);
/** A bound or a guess is not contradicted by another number. */
const NUMBER = /(?<=\b(?:in|on|of|was|is|had|has|with) )[1-9]\d{0,3}(?=[ .,](?!\d))/;
/** A name in a role that only one can have. */
const NAME =
  /(?<=\b(?:by|born in|died in|located in|based in|named after|son of|capital of) )\p{Lu}\p{Ll}+(?: \p{Lu}\p{Ll}+)*(?![\p{L}'’-]|,? and| of|\. \p{Lu})/u;
const VERB = /^([^,;]*?\b(?:is|are|was|were|can|will))(?= (?!not|also|n[oe]|either|both))/;

const other = (choices: string[], taken: string, next: () => number) => {
  const free = choices.filter((choice) => !taken.includes(choice));
  return free[Math.floor(next() * free.length)];
};

/** Each gives a sentence that contradicts the one it is given, if it applies. */
const EDITS: Edit[] = [
  (sentence, next) => sentence.replace(NUMBER, (number) => String(Number(number) + 1 + Math.floor(next() * 12))),
  (sentence, next) => sentence.replace(MONTH, (month) => other(MONTHS, month, next)),
  (sentence, next, names) => sentence.replace(NAME, (name) => other(names, sentence, next) ?? name),
  (sentence) => sentence.replace(VERB, '$1 not'),
];

/**
 * Pairs from real text, three from each passage that has a sentence to edit: the sentence or its edit is the claim, and
 * the evidence is the same, the other one, or a neighbour that leaves the claim unsettled.
 */
export function editedPairs(passages: Passage[], next: () => number): Pair[] {
  const names = passages.flatMap(({ text }) => NAME.exec(text)?.[0] ?? []);
  return passages.flatMap(({ text, title, source }) => {
    const whole = sentences(text.replace(/\s+/g, ' '))
      .map((sentence) => sentence.text)
      .filter((sentence) => /^\p{Lu}.{30,180}\.$/u.test(sentence));
    const candidates = whole.flatMap((sentence) =>
      EDITS.map((edit) => [sentence, edit(sentence, next, names) ?? sentence]).filter(
        ([a, b]) => a !== b && asClaim(a) !== asClaim(b) && a.length < 140,
      ),
    );
    // Negation nearly always applies, so it is the last resort.
    const versions =
      candidates.find(([, edited]) => !/ not /.test(edited)) ?? (next() < 0.3 ? candidates[0] : undefined);
    const neighbour = versions && whole.find((sentence) => sharedShare(versions[0], sentence) < 0.4);
    if (!versions || !neighbour) return [];
    const [same, contrary] = next() < 0.5 ? versions : versions.toReversed();
    const pair = (evidence: string, label: Pair['label']) => ({
      claim: asClaim(same),
      label,
      passages: [{ text: evidence, title, source }],
    });
    return [pair(same, 'supported'), pair(contrary, 'refuted'), pair(neighbour, 'unknown')];
  });
}

/** Without its asides, as a summary would give it. */
function asClaim(sentence: string): string {
  return sentence.replace(/ \([^()]*\)|, (?:which|who|although|but|while|where) [^,]*(?:,|(?=\.$))/g, '');
}

function sharedShare(claim: string, text: string): number {
  const [own, others] = [claim, text].map((each) => words(each).flatMap(({ key, stop }) => (stop ? [] : key)));
  return own.filter((key) => others.includes(key)).length / own.length;
}
