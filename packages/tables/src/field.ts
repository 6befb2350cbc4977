import {
  daysOf,
  isMoney,
  type Period,
  periods,
  type Quantity,
  quantities,
  scaleOf,
  type Unit,
  unitOf,
} from '@adduce/text';
import { mostly } from './kind.js';

export interface Cell {
  row: number;
  column: number;
}

/** A column, or a row of a table that is turned, with its cells read as values. */
export interface Field {
  name: string;
  /** The heading of the section that a row is in. */
  section?: string;
  /** The period that its name gives, as "Sales 2024" does. */
  period?: Period;
  type: 'number' | 'date' | 'flag' | 'text';
  unit?: Unit;
  /** What its name or its table says to multiply by. `numbers` have had it. */
  scale: number;
  /** Empty where a cell is, or says only that it has no value. */
  texts: string[];
  /** In its unit. A date is its first day, counted from 1970, and a flag is 0 or 1. NaN where there is no value. */
  numbers: Float64Array;
  periods?: (Period | undefined)[];
  /** Undefined for a header. */
  cellOf(record: number): Cell | undefined;
}

const NO_VALUE = /^(?:[-–—.?\s]*|n ?[/.]? ?a\.?|null|nan|tb[acd]|#n\/a|unknown)$/i;
const [YES, NO] = [/^(?:yes|y|true|✓|✔)$/i, /^(?:no|n|false|✗|✘)$/i];
const COUNTS = /\b(?:qty|quantity|count|number|amount|units|price|cost|total|points|size)\b/i;
const IS_LENGTH =
  /length|height|depth|width|dist|elev|alti|span|radius|diam|level|brak|range|jump|throw|head|\(m[/²³23]/i;
const SAMPLED = 200;
/** A longer cell is prose. */
const LONGEST_VALUE = 200;

/** The unit and scale that a header or a caption states, as in "Sales (£k)" or "$ in thousands". */
export function statedUnit(label: string): { unit?: Unit; scale?: number } {
  // The days of "31-60 days" are what the amounts are sorted by.
  const spaced = label.replaceAll('_', ' ').replace(/\d\+? ?(?:days|hours|mins?)\b/gi, '');
  const bracketed = [...spaced.matchAll(/[([]([^)\]]*)[)\]]/g)]
    .map(([, inner]) => inner.split(/\/| per /)[0])
    .join(' ');
  const inside = bracketed.replace(/\bU\.S\./gi, '').match(/\p{Sc}|%|['’]?000s?|\p{L}+/gu) ?? [];
  // Outside brackets, short words and words such as "year" mean other things.
  const outside =
    spaced.match(
      /\p{Sc}|%|\b(?:usd|gbp|eur|pct|percent|kg|km|ms|[kmg]wh|[mgt]b|tonnes|hours|hrs|days|minutes|mins?$)\b/giu,
    ) ?? [];
  const money =
    /(?:\p{Sc}|\b(?:usd|gbp|eur)) ?(k|m[mn]?|bn?|['’]?000s?)\b|\b(thousands?|[mb]illions?)\b|(['’]000s?|\b000s)\b/iu.exec(
      spaced,
    );
  const scaleWord =
    money?.slice(1).find(Boolean) ??
    inside.find(
      (word) =>
        (/^(?:k|K|M|mn|bn|000)$/.test(word) || (word === 'm' && !IS_LENGTH.test(label))) && !label.includes(`${word}_`),
    );
  const unit = [...inside, ...outside].flatMap((word) => (word === scaleWord ? [] : (unitOf(word) ?? [])))[0];
  return { unit, scale: scaleOf(scaleWord ?? '') };
}

/** A cell's number, where it starts with one. Brackets make it negative. */
export function readAmount(text: string): Pick<Quantity, 'value' | 'scale' | 'unit'> | undefined {
  if (text.length > LONGEST_VALUE) return undefined;
  if (/^-?\d+(?:\.\d+)?(?:e[-+]?\d+)?$/i.test(text)) return { value: Number(text), scale: 1 };
  const bracketed = /^\p{Sc}? ?\(.*\d.*\) ?[%a-z]{0,2}$/iu.test(text);
  const plain = (bracketed ? text.replace(/[()]/g, '') : text)
    .replace(/^[<>≤≥~≈+#\s]+/, '')
    .replace(/^([-−]) (?=\d)/, '$1')
    .replace(/^(\p{Sc}) +/u, '$1')
    .replace(/^[A-Z]{1,2}(?=\$)/, '')
    .replace(/(?<=^\D?\d{1,3}(?:\s\d{3})*)\s(?=\d{3}(?:\s\d{3})*(?:\.\d+)?$)/g, '');
  const [first] = /^[^\p{L}]*\d|^(?:usd|gbp|eur)/iu.test(plain) ? quantities(plain) : [];
  return first?.start === 0 ? { ...first, value: bracketed ? -Math.abs(first.value) : first.value } : undefined;
}

/** `stated` is what the table as a whole says of its unit and scale. */
export function readField(
  name: string,
  cells: string[],
  cellOf: Field['cellOf'],
  stated: ReturnType<typeof statedUnit> = {},
): Field {
  // Among names, NA may be North America.
  const hasFigures = cells.slice(0, SAMPLED).some((text) => /\d/.test(text));
  const texts = cells.map((text) => (NO_VALUE.test(text) && (hasFigures || text !== 'NA') ? '' : text));
  const sample = texts.slice(0, SAMPLED).filter(Boolean);
  const base = { name, period: periodIn(name), texts, cellOf, scale: 1 };
  const numbersOf = (read: (text: string) => number | undefined) =>
    Float64Array.from(eachDistinct(texts, read), (value) => value ?? Number.NaN);

  if (mostly(sample, (text) => YES.test(text) || NO.test(text)))
    return {
      ...base,
      type: 'flag',
      numbers: numbersOf((text) => (YES.test(text) ? 1 : NO.test(text) ? 0 : undefined)),
    };

  const isDate = (text: string) =>
    text.length <= LONGEST_VALUE &&
    periods(text).some(
      ({ start, end }) => end - start >= 0.5 * text.length || (start === 0 && /\p{L}/u.test(text.slice(0, end))),
    );
  if (mostly(sample, isDate, 0.6) && !(COUNTS.test(name) && sample.every((text) => /^\d+$/.test(text)))) {
    const dayFirst = !texts.some((text) => Number(/^\d\d?[-/.](\d\d)[-/.]\d/.exec(text)?.[1]) > 12);
    const own = eachDistinct(withYears(texts), (text) => periodIn(text, dayFirst));
    return {
      ...base,
      type: 'date',
      periods: own,
      numbers: Float64Array.from(own, (each) => (each ? daysOf(each)[0] : Number.NaN)),
    };
  }

  if (!mostly(sample, (text) => Boolean(readAmount(text)), 0.6))
    return { ...base, type: 'text', numbers: numbersOf(() => undefined) };
  const own = statedUnit(name);
  // A statement gives the currency in its first row alone, and one cell in percent does not make the others so.
  const units = sample.map((text) => readAmount(text)?.unit);
  const named =
    own.unit ??
    units.find((unit) => unit && (unit.dimension !== 'percent' || mostly(units, (each) => each === unit, 0.5)));
  // "In thousands" is said of money, and not of rates or of amounts for each share.
  const isPlain = named?.dimension !== 'percent' && !/\bper\b|\beps\b|(?<!gross )margin|ratio\b/i.test(name);
  const unit = named ?? (isPlain ? stated.unit : undefined);
  const scale =
    own.scale ??
    (isPlain && unit?.dimension !== 'percent' && (!named || named === stated.unit || /\p{Sc}/u.test(named.symbol))
      ? stated.scale
      : 1) ??
    1;
  function inUnit(text: string): number | undefined {
    const amount = readAmount(text);
    // A bound, or a sum in another currency, is not a value of this column.
    if (/^[<>≤≥]/.test(text) || (isMoney(unit) && isMoney(amount?.unit) && amount?.unit?.dimension !== unit?.dimension))
      return undefined;
    const factor = unit && amount?.unit?.dimension === unit.dimension ? amount.unit.size / unit.size : 1;
    return amount && amount.value * factor * (amount.scale === 1 ? scale : 1);
  }
  return { ...base, type: 'number', unit, scale, numbers: numbersOf(inUnit) };
}

/** In "Jan 24, Feb 24, Mar 24" the number is a year, since it stays while the month moves. */
export function withYears(texts: string[]): string[] {
  const pattern = /(?<=^\p{L}{3,9}) (?=\d\d$)/u;
  const dated = texts.slice(0, SAMPLED).filter((text) => pattern.test(text) && periods(text).length);
  const count = (part: number) => new Set(dated.map((text) => text.split(' ')[part])).size;
  return count(0) > Math.max(2, count(1)) ? texts.map((text) => text.replace(pattern, '-')) : texts;
}

function periodIn(text: string, dayFirst?: boolean): Period | undefined {
  const found = periods(text.replaceAll('_', ' '), { dayFirst });
  if (!found.length) return undefined;
  const { start: _start, end: _end, ...first } = found[0];
  // "December 31" and "2019" may be two lines of one header.
  const dated = found.find(({ months }) => months);
  return { ...first, year: found.find(({ year }) => year)?.year, months: dated?.months, days: dated?.days };
}

function eachDistinct<T>(texts: string[], read: (text: string) => T): (T | undefined)[] {
  const known = new Map<string, T>();
  return texts.map((text) => (text ? (known.get(text) ?? known.set(text, read(text)).get(text)) : undefined));
}
