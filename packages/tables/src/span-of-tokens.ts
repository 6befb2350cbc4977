import type { FlatTable, Span } from './flatten.js';

type Offsets = readonly (readonly [number, number])[];

/** The first range that each token overlaps. Both are in text order; an empty token overlaps nothing. */
export function rangeOfTokens<R extends { start: number; end: number }>(
  offsets: Offsets,
  ranges: readonly R[],
): (R | undefined)[] {
  let next = 0;
  return offsets.map(([start, end]) => {
    if (start >= end) return undefined;
    while (next < ranges.length && ranges[next].end <= start) next++;
    return next < ranges.length && ranges[next].start < end ? ranges[next] : undefined;
  });
}

/** The span of each token of a flattened table; separators have none. Offsets are UTF-16. */
export function spanOfTokens(offsets: Offsets, flat: FlatTable): (Span | undefined)[] {
  return rangeOfTokens(offsets, flat.spans);
}
