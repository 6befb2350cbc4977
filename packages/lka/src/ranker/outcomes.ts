/** The arithmetic that the ranker needs, of plain numbers when it verifies and of tensors when it trains. */
export interface Arithmetic<T> {
  add(a: T, b: T): T;
  multiply(a: T, b: T): T;
}

/**
 * A claim's chance of each of `OUTCOMES`. `chance` is that of one part's choosing an outcome, or a split. Of two parts, either
 * one that is refuted refutes the claim, and either that is unknown leaves it unknown: it is supported only if all of it is.
 */
export function outcomesOf<T>(
  { add, multiply }: Arithmetic<T>,
  chance: (part: number, outcome: number) => T,
  splits: number,
): T[] {
  const [supported, refuted, unknown, deferred] = [0, 1, 2, 3];
  const precedence = [refuted, unknown, deferred, supported];
  const totals = [0, 1, 2, 3].map((outcome) => chance(0, outcome));
  for (let split = 0; split < splits; split++) {
    for (const left of precedence) {
      const weight = multiply(chance(0, totals.length + split), chance(2 * split + 1, left));
      for (const right of precedence) {
        const outcome = precedence.find((each) => each === left || each === right) as number;
        totals[outcome] = add(totals[outcome], multiply(weight, chance(2 * split + 2, right)));
      }
    }
  }
  return totals;
}
