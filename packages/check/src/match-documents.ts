import type { Passage } from '@adduce/verdict';
import { keysOf, type Terms } from './terms.js';

/** The passages that hold each key. */
export type PassageIndex = Map<string, Passage[]>;

/** The share of a sentence's words that one passage must hold, where the sentence states no figure. */
const LEAST_SHARE = 0.4;

export function indexPassages(passages: readonly Passage[]): PassageIndex {
  const index: PassageIndex = new Map();
  for (const passage of passages) {
    for (const key of new Set(keysOf(`${passage.title ?? ''} ${passage.text}`))) {
      if (!index.get(key)?.push(passage)) index.set(key, [passage]);
    }
  }
  return index;
}

/** The passage that shares most words with a sentence, and how many, if they are enough for it to bear on it. */
export function matchDocuments({ keys, hasFigure }: Terms, index: PassageIndex) {
  const counts = new Map<Passage, number>();
  let best: { passage: Passage; score: number } | undefined;
  for (const passage of keys.flatMap((key) => index.get(key) ?? [])) {
    const score = (counts.get(passage) ?? 0) + 1;
    counts.set(passage, score);
    if (score > (best?.score ?? 0)) best = { passage, score };
  }
  const least = hasFigure ? Math.min(2, keys.length / 3) : Math.max(2, LEAST_SHARE * keys.length);
  return best && best.score >= least ? best : undefined;
}
