import { COMPOUND_NUMBER, NUMERAL, SPELLED_NUMBER, spelledKey } from './numbers.js';
import { scaleOf, UNIT, type Unit, unitOf } from './units.js';

export interface Quantity {
  /** UTF-16 offsets into the text. */
  start: number;
  end: number;
  /** With its scale applied: 12,400 for "12.4k". */
  value: number;
  /** The size of its last digit: 100 for "12.4k". */
  step: number;
  scale: number;
  unit?: Unit;
  /** A `fraction`, such as "two thirds" or "doubled", is a ratio in round terms. */
  form: 'digits' | 'words' | 'ordinal' | 'fraction';
}

const END = String.raw`(?![\p{L}\d])`;
const SMALL = String.raw`${SPELLED_NUMBER}|\d\d?`;
const PARTS = { hal: 2, third: 3, quarter: 4, fifth: 5, sixth: 6, seventh: 7, eighth: 8, ninth: 9, tenth: 10 };
const MULTIPLES = { hal: 0.5, twice: 2, doubl: 2, tripl: 3, trebl: 3, quadrupl: 4, quintupl: 5 };

const FRACTION = new RegExp(
  String.raw`\b(?:(?<count>an?|${SPELLED_NUMBER})[- ](?<part>half|thirds?|quarters?|(?:fif|six|seven|eigh|nin|ten)ths?)(?! (?:earlier|later|before|in a row|running|to the next))` +
    String.raw`|(?<some>${SMALL}) (?:in|out of)(?: every)? (?<every>${SMALL})(?! (?:of|${UNIT})\b|[.,]\d)` +
    `|(?<multiple>(?<!(?:each|every|successive|latest|previous|prior|same) )half(?![- ]year| an? (?:${UNIT}|million|billion|dozen)\\b)|halv(?:e[sd]?|ing)|twice|(?:doubl|tripl|trebl|quadrupl|quintupl)(?:e[sd]?|ing)))${END}`,
  'giu',
);
const AMOUNT = new RegExp(
  String.raw`(?<![\p{L}\d])(?<sign>(?<![\p{L}\d%)])[-−–](?=[\d\p{Sc}.])|minus )?(?:(?<currency>[$£€¥]|usd|gbp|eur) ?(?<innerSign>[-−])?|\p{Sc})?` +
    String.raw`(?:(?<clock>\d+(?::\d\d)+(?:\.\d+)?)|(?<digits>${NUMERAL})(?<ending>st|nd|rd|th)?` +
    `|(?<spelled>${COMPOUND_NUMBER}|${SPELLED_NUMBER})(?<andHalf> and a half)?|(?<one>(?:half )?an?)(?= (?:${UNIT}|dozen|hundred|thousand|[mb]illion)${END}))` +
    `(?:(?<suffix>k|m[mn]?|bn?|tn)${END}| ?(?<scale>dozen|hundred|thousand|[mb]illion|trillion|bn)${END})?` +
    `(?:[ -]?(?<unit>${UNIT}))?${END}`,
  'giu',
);

const countOf = (word: string) => (/^an?$/i.test(word) ? 1 : Number(spelledKey(word.toLowerCase()) ?? word));
const lookUp = (table: Record<string, number>, word: string) =>
  Object.entries(table).find(([start]) => word.toLowerCase().startsWith(start))?.[1] as number;

/** The numbers of a text, in digits or words, with their signs, scales and units. */
export function quantities(text: string): Quantity[] {
  const fractions = [...text.matchAll(FRACTION)].flatMap(readFraction);
  const amounts = [...text.matchAll(AMOUNT)]
    .map(readAmount)
    .filter(({ start, end }) => !fractions.some((fraction) => start < fraction.end && fraction.start < end));
  return [...fractions, ...amounts].sort((a, b) => a.start - b.start);
}

function readFraction({ 0: whole, index: start, groups = {} }: RegExpExecArray): Quantity[] {
  const { count, part, some, every, multiple } = groups;
  const value = multiple
    ? lookUp(MULTIPLES, multiple)
    : part
      ? countOf(count) / lookUp(PARTS, part)
      : countOf(some) / countOf(every);
  // "The five quarters" are periods, and "9 in 4" is no share.
  if (!multiple && !(value < 1)) return [];
  return [{ start, end: start + whole.length, value, step: 0, scale: 1, unit: unitOf('×'), form: 'fraction' }];
}

function readAmount({ 0: whole, index: start, groups = {} }: RegExpExecArray): Quantity {
  const { sign, innerSign, currency, clock, digits, ending, spelled, andHalf, one, suffix } = groups;
  const written = digits?.replaceAll(',', '') ?? clock;
  const size = written
    ? written.split(':').reduce((sum, part) => 60 * sum + Number(part), 0)
    : spelled
      ? countOf(spelled) + (andHalf ? 0.5 : 0)
      : one.length > 2
        ? 0.5
        : 1;
  const isMillimetres = suffix === 'mm' && !currency;
  const scale = (isMillimetres ? 1 : scaleOf(suffix ?? groups.scale ?? '')) ?? 1;
  const decimals = written ? (written.split('.')[1]?.length ?? 0) : size % 1 ? 1 : 0;
  const isOrdinal = ending || /(?:st|nd|rd|th)$/i.test(spelled ?? '');
  return {
    start,
    end: start + whole.length,
    value: Number(((sign || innerSign ? -size : size) * scale).toPrecision(15)),
    step: scale / 10 ** decimals,
    scale,
    unit: unitOf(currency ?? (isMillimetres ? suffix : groups.unit) ?? ''),
    form: isOrdinal ? 'ordinal' : written ? 'digits' : 'words',
  };
}
