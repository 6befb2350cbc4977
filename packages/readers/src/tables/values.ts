import type { Row } from '../rows.js';

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

/** A number in full, without the noise of binary fractions: 0.1 + 0.2 is 0.3. */
export function numberText(value: number): string {
  if (!Number.isFinite(value)) return '';
  const text = String(Number.isInteger(value) ? value : Number(value.toPrecision(15)));
  return text.includes('e') ? value.toLocaleString('en', { useGrouping: false, maximumSignificantDigits: 15 }) : text;
}

export function valueText(value: unknown): string {
  if (typeof value === 'number') return numberText(value);
  if (value instanceof Date) return (value.toJSON() ?? '').replace(/(?:T00:00:00)?\.000Z$/, '').replace('T', ' ');
  if (Array.isArray(value)) return value.map(valueText).filter(Boolean).join(', ');
  if (isRecord(value)) return valueText(flatEntries(value).map(([name, inner]) => `${name}: ${valueText(inner)}`));
  return String(value ?? '');
}

export function valuesRow(values: unknown[], number: number): Row {
  return { number, cells: values.map(valueText), isNumber: values.map((value) => typeof value === 'number') };
}

/** A record's fields, with those of an inner record named as under a group heading: `address city`. */
export function flatEntries(record: Record<string, unknown>, prefix = ''): [string, unknown][] {
  return Object.entries(record).flatMap(([key, value]): [string, unknown][] => {
    const name = `${prefix} ${key.trim()}`.trim();
    return isRecord(value) ? flatEntries(value, name) : [[name, value]];
  });
}
