import { rangeOfTokens } from '@adduce/tables';
import type { Range } from './find.js';

/** 1 for each token that overlaps a range, else 0. Tokens and ranges are in text order. */
export function labelTokens(offsets: readonly (readonly [number, number])[], ranges: readonly Range[]): Uint8Array {
  return Uint8Array.from(rangeOfTokens(offsets, ranges), (range) => (range ? 1 : 0));
}
