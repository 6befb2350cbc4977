/** A value as the text of a cell: one line, with single spaces. */
export function tidy(value: unknown): string {
  return textOf(value).replace(/\s+/g, ' ').trim();
}

function textOf(value: unknown): string {
  if (value === null || value === undefined || Number.isNaN(value)) return '';
  if (value instanceof Date) return (value.toJSON() ?? '').replace(/T00:00:00\.000Z$/, '');
  if (Array.isArray(value)) return value.map(tidy).filter(Boolean).join(', ');
  if (typeof value === 'object' && [Object.prototype, null].includes(Object.getPrototypeOf(value))) {
    return textOf(Object.entries(value).map(([name, inner]) => `${name}: ${tidy(inner)}`));
  }
  return String(value);
}
