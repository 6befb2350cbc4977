import { createHash } from 'node:crypto';

/**
 * A seeded wrong answer, 5–40% larger or smaller, or one off in the last digit where the answer is too small for that.
 * An answer that may be a share of `whole` (1 or 100) does not grow past it, which would be false on its face.
 */
export function falseAnswer(answer: number, seed: string, whole = Infinity): number {
  const [digits, fraction = ''] = Math.abs(answer)
    .toLocaleString('en-US', { useGrouping: false, maximumFractionDigits: 6 })
    .split('.');
  const units = Number(digits + fraction);
  const perOne = 10 ** fraction.length;
  const hash = createHash('sha256').update(seed).digest();

  // True answers often end in .5, .33 or 000, so the ending is kept where the answer is large enough.
  const ending = fraction.length || digits.length - digits.replace(/0+$/, '').length + 1;
  const [least, most] = [Math.max(2, units / 20), (units * 2) / 5];
  let step = 10 ** ending;
  while (step > 1 && step * 2 > most) step /= 10;
  const [first, last] = [Math.ceil(least / step), Math.floor(most / step)];
  const shift = last < first ? 1 : step * (first + (hash.readUInt32BE(0) % (last - first + 1)));

  // A last decimal of 0 would not be printed.
  const keepsDecimals = (value: number) => !fraction || value % 10 !== 0;
  const isPlausible = (value: number) => value >= 0 && (units >= whole * perOne || value <= whole * perOne);
  const sign = hash[4] % 2 ? 1 : -1;
  const shifts = [shift, shift < last ? shift + 1 : shift - 1].filter(Boolean);
  const candidates = shifts.flatMap((by) => [units + sign * by, units - sign * by]).filter(keepsDecimals);
  const chosen = candidates.find(isPlausible) ?? candidates[0];
  return (answer < 0 && chosen ? -chosen : chosen) / perOne;
}
