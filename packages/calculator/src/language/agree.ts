import { isMoney, type Quantity, type Unit } from '@adduce/text';
import { PERCENT, POINTS, TIMES } from './measures.js';

export type Relation = 'is' | 'about' | 'nearly' | 'just over' | 'over' | 'at least' | 'under' | 'at most';

/** A number as a claim states it. */
export interface Claimed extends Pick<Quantity, 'value' | 'step' | 'scale' | 'unit'> {
  relation: Relation;
  text: string;
  /** How far "about" stretches, as a share of the number. "Nearly" and "just over" go twice as far, on one side. */
  tolerance: number;
}

/** Allows for the rounding of doubles. */
const SLACK = 1e-9;

export const isMultiple = ({ unit, value, text }: Claimed) => unit === TIMES && (value > 1 || /halv/i.test(text));

/** What a claim's number must be multiplied by to be in a result's unit; undefined if the two can't be compared. */
export function conversion(
  claimed: Claimed,
  result: { unit?: Unit; scale: number },
  value: number,
): number | undefined {
  const [from, to] = [claimed.unit, result.unit];
  const isShare = (unit?: Unit) => unit === PERCENT || unit?.dimension === POINTS.dimension;
  // "Doubled" is a ratio, and never a percentage.
  if (isMultiple(claimed) && isShare(to)) return undefined;
  if (isShare(from) && isShare(to)) return from?.size;
  if (isShare(from) && to === TIMES) return 0.01;
  if (from === TIMES && to === PERCENT) return 100;
  if (from && to && to !== TIMES && from.dimension !== to.dimension) return undefined;

  const base = from && to && to !== TIMES ? from.size / to.size : 1;
  // A table may leave unsaid that its figures are millions or fractions, and a claim may quote them as they stand.
  // But £500 is not taken for "£500 million": where the table has a unit, only the very digits show that its scale is unsaid.
  const mayBeUnsaid =
    !to || (claimed.relation === 'is' && (!from || /[1-9]\d*[1-9]|\.\d/.test(claimed.text.replaceAll(',', ''))));
  const others = [
    claimed.scale === 1 ? result.scale : result.scale === 1 && mayBeUnsaid && 1 / claimed.scale,
    isShare(from) && !to && 0.01,
    isMoney(from) && !to && (from as Unit).size,
  ];
  const distance = (factor: number) => Math.abs(Math.log(Math.abs(value / (claimed.value * factor))));
  return others.reduce<number>(
    (best, other) => (other && distance(base * other) < distance(best) - 1 ? base * other : best),
    base,
  );
}

/** "About 88" is closer than "about 90". By default it is within two of its last digit that is not 0. */
function reach({ value, step }: Pick<Claimed, 'value' | 'step'>, tolerance: number): number {
  const zeros = step ? (/0*$/.exec(String(Math.round(value / step)))?.[0].length ?? 0) : Infinity;
  return 40 * tolerance * (step || 1) * 10 ** zeros;
}

/** Whether a value agrees with a claim's number, which is first multiplied by `factor`. */
export function agrees(value: number, claimed: Claimed, factor: number): boolean {
  const { relation, tolerance } = claimed;
  const stated = claimed.value * factor;
  const size = Math.abs(stated);
  const slack = SLACK * Math.max(size, 1e-3);
  const gap = Math.abs(value - stated) <= slack ? 0 : value - stated;
  // "A third" has no last digit, and is as loose as half of "about".
  const rounding = (claimed.step ? Math.abs(claimed.step * factor) / 2 : (size * tolerance) / 2) + slack;
  switch (relation) {
    case 'is':
      return Math.abs(gap) <= rounding;
    case 'about':
      return (
        Math.abs(gap) <= Math.max(rounding, Math.min(size * tolerance, reach(claimed, tolerance) * Math.abs(factor)))
      );
    case 'nearly':
      return gap < 0 && -gap <= Math.max(rounding, 2 * size * tolerance);
    case 'just over':
      return gap > 0 && gap <= Math.max(rounding, 2 * size * tolerance);
    case 'over':
      return gap > 0;
    case 'at least':
      return gap >= 0;
    case 'under':
      return gap < 0;
    case 'at most':
      return gap <= 0;
  }
}
