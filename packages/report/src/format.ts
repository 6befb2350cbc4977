export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString('en')} ${noun}${amount === 1 ? '' : 's'}`;
}

/** Cuts long text with an ellipsis, and never through a surrogate pair. */
export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

/** Rounded down, so that a verdict short of certain never shows as 100%. */
export function percent(share: number): string {
  return `${Math.floor(share * 100 + 1e-9)}%`;
}

/** A weight from 0 to 1 in two places, which is also safe in a style. */
export function share(weight: number): string {
  return Math.min(1, Math.max(0, weight || 0)).toFixed(2);
}

/** Drops the noise of floating point, as in 0.1 + 0.2. */
export function figure(value: number | string): string {
  return String(typeof value === 'number' && !Number.isInteger(value) ? Number(value.toPrecision(12)) : value);
}
