import type { FlatTable } from '@adduce/tables';
import { type Word, words } from '@adduce/text';

/** UTF-16 offsets into a text. */
export interface Range {
  start: number;
  end: number;
}

/** The words that a claim and a flattened table share, as ranges of each text, in text order. */
export function findKeypoints(claim: string, flat: FlatTable): { claim: Range[]; table: Range[] } {
  const shared = sharedWords(
    claim,
    flat.spans.map(({ start, end }) => flat.text.slice(start, end)),
  );
  return {
    claim: shared.claim.map(({ start, end }) => ({ start, end })),
    table: flat.spans.flatMap((span, i) =>
      shared.texts[i].map(({ start, end }) => ({ start: span.start + start, end: span.start + end })),
    ),
  };
}

/** The content words of a claim that are in any of the texts, and those of each text that are in the claim. */
export function sharedWords(claim: string, texts: string[]): { claim: Word[]; texts: Word[][] } {
  const claimWords = words(claim).filter((word) => !word.stop);
  const wanted = new Set(claimWords.map((word) => word.key));
  const matches = texts.map((text) => words(text).filter((word) => !word.stop && wanted.has(word.key)));
  const found = new Set(matches.flat().map((word) => word.key));
  return { claim: claimWords.filter((word) => found.has(word.key)), texts: matches };
}
