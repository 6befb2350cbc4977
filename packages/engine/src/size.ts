/** A coefficient times the sizes of some named axes. */
export type Term = [coefficient: number, ...axes: string[]];

/** A number, or a sum of terms where it depends on axes that are only known at run time. */
export type Size = number | { terms: Term[] };

export type AxisSizes = Record<string, number>;

export function evaluateSize(size: Size, axes: AxisSizes): number {
  if (typeof size === 'number') return size;
  const product = ([coefficient, ...names]: Term) => names.reduce((value, name) => value * axes[name], coefficient);
  return size.terms.reduce((sum, term) => sum + product(term), 0);
}

/** Such as `2*length+-1`. Equal sizes have equal names. */
export function sizeName(size: Size): string {
  if (typeof size === 'number') return String(size);
  return size.terms.map((term) => (term[0] === 1 && term.length > 1 ? term.slice(1) : term).join('*')).join('+');
}

export function sameShape(a: Size[], b: Size[]): boolean {
  return a.length === b.length && a.every((size, axis) => sizeName(size) === sizeName(b[axis]));
}
