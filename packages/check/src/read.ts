import { MAX_CLAIM_LENGTH } from '@adduce/verdict';
import { type Aside, claimOf } from './asides.js';
import { periodsAbout, periodUnder, type WrittenPeriod, withYear } from './period.js';
import type { TextSentence } from './split.js';
import { subjectOf, undated, withSubject } from './subject.js';
import { keysOf } from './terms.js';

export interface Statement extends TextSentence {
  aside?: Aside;
  /** What it claims, with its subject filled in. */
  claim: string;
  /** The period that the sentence before it, or its heading, is about. */
  period?: WrittenPeriod;
}

/** Reads each sentence in the light of the one before it. `isKnown` says whether the evidence has a word's key. */
export function readInContext(sentences: TextSentence[], isKnown: (key: string) => boolean): Statement[] {
  let subject: string | undefined;
  let period: WrittenPeriod | undefined;
  return sentences.map((sentence, at) => {
    const { text, headings, paragraph } = sentence;
    // Nothing is carried from one paragraph to the next.
    if (paragraph !== sentences[at - 1]?.paragraph) {
      const heading = undated((headings[0] ?? '').slice(0, MAX_CLAIM_LENGTH));
      const keys = keysOf(heading);
      subject = keys.length && keys.length <= 4 && keys.every(isKnown) ? heading : undefined;
      period = periodUnder(headings);
    }
    if (text.length > MAX_CLAIM_LENGTH) {
      subject = undefined;
      return { ...sentence, claim: text };
    }

    const found = claimOf(text);
    const claim = withSubject('claim' in found ? found.claim : text, subject);
    const statement = { ...sentence, ...found, claim, period };
    subject = subjectOf(claim);
    const own = periodsAbout(claim);
    if (own.length) period = own.length === 1 ? withYear(own[0], period) : undefined;
    return statement;
  });
}
