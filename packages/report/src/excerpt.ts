const LEAST = 5;

/**
 * Which of `total` rows or columns to draw, in order: all, if there are at most `whole`. Otherwise the first `most` of
 * `wanted`, made up to a few from `spare` and then from the start.
 */
export function excerpt(total: number, wanted: number[], spare: number[], whole: number, most: number): number[] {
  if (total <= whole) return [...Array(total).keys()];
  const size = Math.min(most, Math.max(LEAST, new Set(wanted).size));
  const ranked = new Set([...wanted, ...spare, ...Array(LEAST).keys()]);
  return [...ranked]
    .filter((at) => at < total)
    .slice(0, size)
    .sort((a, b) => a - b);
}
