import { MONTH, monthOf } from './months.js';
import { SPELLED_NUMBER, spelledKey } from './numbers.js';

/** A date or a stretch of the calendar, with only the parts that were written. Ranges include both ends. */
export interface Period {
  year?: number;
  months?: [number, number];
  days?: [number, number];
}

export interface PeriodMention extends Period {
  /** UTF-16 offsets into the text. */
  start: number;
  end: number;
}

const YEAR = String.raw`(?<year>1[5-9]\d\d|20\d\d)`;
const ANY_YEAR = String.raw`(?<year>(?:19|20)?\d\d)`;
const NAME = String.raw`(?<name>${MONTH})(?:\.(?= \d))?`;
const DAY = String.raw`(?<day>3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?`;
const OF_YEAR = `(?:(?: of| ?,)? (?:fy ?|fiscal (?:year )?)?${YEAR})?`;
const PART = '(?<part>[qh])(?<number>[1-4])';
const PLACES = ['first', 'second', 'third', 'fourth'];

const DAYS_IN = { early: [1, 12], mid: [9, 22], late: [19, 31] } as Record<string, [number, number]>;

/** Where two match in one place, the earlier wins. */
const FORMS = [
  String.raw`${YEAR}[-/](?<month>1[0-2]|0[1-9])[-/]${DAY}(?:[T ]\d\d:\d\d[\d:.]*Z?)?`,
  String.raw`(?<first>\d\d?)(?<mark>[-/.])(?<second>\d\d?)\k<mark>${ANY_YEAR}`,
  `${DAY}-${NAME}-${ANY_YEAR}`,
  // The 5 of "5 and 6 November".
  String.raw`(?<=(?:between|from|on) )${DAY}(?= (?:and|to) \d\d?(?:st|nd|rd|th)? ${NAME})`,
  `(?<name>${MONTH})[-–](?<lastName>${MONTH})${OF_YEAR}`,
  `(?:the )?${DAY}(?: of|-)? ?${NAME}${OF_YEAR}`,
  `${NAME}[- ](?:qtr|quarter) ${ANY_YEAR}`,
  `${NAME} ?${DAY}${OF_YEAR}`,
  `${NAME}(?:[-_]| ?['’])${ANY_YEAR}`,
  `(?:(?<stage>early|mid|late)[- ])?${NAME}${OF_YEAR}`,
  `${YEAR}(?:-| ?m)(?<month>1[0-2]|0[1-9])`,
  `(?<month>1[0-2]|0[1-9])/${YEAR}`,
  `(?:fy ?)?${ANY_YEAR}[-_ ]?${PART}`,
  `${PART}(?:[-_ ]| ?['’]| of |[- ]?fy ?)${ANY_YEAR}`,
  `(?<number>[1-4])(?<part>[qh])(?: ?${ANY_YEAR})?`,
  PART,
  `(?<end>first|(?:last|final)(?= \\w+ \\w+ of ))[- ](?<span>${SPELLED_NUMBER}) (?<spanned>months|quarters)${OF_YEAR}`,
  String.raw`(?<year>\d\d)/(?<nextYear>\d\d)`,
  `(?<place>${PLACES.join('|')}|[1-4](?:st|nd|rd|th)|last|final|opening|closing)[- ](?<part>quarters?|half|halves)${OF_YEAR}`,
  // "The first and third quarters", and "the second quarter, than in the first".
  String.raw`(?<place>${PLACES.join('|')})(?= (?:and|to) (?:the )?\w+ (?<part>quarter|hal))`,
  String.raw`(?<=(?<!(?:each|every) )(?<part>quarter|half)\b[^.]* the )(?<place>${PLACES.join('|')})(?=\.?$|,)`,
  String.raw`(?:fy[ _]?|f(?=[12]\d\b)|fiscal (?:year )?)${ANY_YEAR}(?:[-/]\d\d)?`,
  String.raw`${YEAR}(?:[-/–]\d\d|/20\d\d| - \d\d)?`,
].map((form) => new RegExp(String.raw`(?<![\p{L}\d\p{Sc}]|\d[.,])(?:${form})(?![\p{L}\d%]|[.,]\d{1,3}\b)`, 'giu'));

const MAY_HAVE_ONE = new RegExp(String.raw`\d\d|\d[-/.]\d|[qh]\d|\d[qh]|${MONTH}|quarter|half|months`, 'i');

/** The dates, months, quarters, halves and years of a text. `dayFirst` settles a date such as 03/04/2024. */
export function periods(text: string, { dayFirst = true } = {}): PeriodMention[] {
  const found: PeriodMention[] = [];
  if (!MAY_HAVE_ONE.test(text)) return found;
  for (const form of FORMS) {
    for (const { 0: whole, index: start, groups = {} } of text.matchAll(form)) {
      const end = start + whole.length;
      const isVerb =
        whole === 'may' &&
        text !== whole &&
        !/\b(?:in|of|and|to|from|during|after|before) $/.test(text.slice(0, start));
      const period = readPeriod(groups, dayFirst);
      if (period && !isVerb && !found.some((other) => start < other.end && other.start < end))
        found.push({ start, end, ...period });
    }
  }
  return found.sort((a, b) => a.start - b.start);
}

function readPeriod(groups: Record<string, string | undefined>, dayFirst: boolean): Period | undefined {
  const { year, name, part, place, stage } = groups;
  if (groups.nextYear && Number(groups.nextYear) !== Number(year) + 1) return undefined;
  const [first, second] = [Number(groups.first), Number(groups.second)];
  const [numberedDay, numberedMonth] = first > 12 || (dayFirst && second <= 12) ? [first, second] : [second, first];
  const month = name ? monthOf(name.toLowerCase()) : Number(groups.month) || numberedMonth;
  const day = Number(groups.day) || numberedDay;
  const length = /^q/i.test(part ?? '') ? 3 : 6;
  const number = place ? placeOf(place.toLowerCase(), 12 / length) : Number(groups.number);
  const span = Number(spelledKey(groups.span?.toLowerCase() ?? '')) * (/^q/i.test(groups.spanned ?? '') ? 3 : 1);
  if (span > 12) return undefined;
  const months: Period['months'] = span
    ? /^first/i.test(groups.end ?? '')
      ? [1, span]
      : [13 - span, 12]
    : part
      ? [length * (number - 1) + 1, length * number]
      : month
        ? [month, Math.max(month, monthOf(groups.lastName?.toLowerCase() ?? '') ?? 0)]
        : undefined;
  if ((months && months[1] > 12) || day > 31) return undefined;
  return {
    ...(year && { year: Number(year) + (year.length === 4 ? 0 : Number(year) < 60 ? 2000 : 1900) }),
    ...(months && { months }),
    ...(day ? { days: [day, day] } : stage && { days: DAYS_IN[stage.toLowerCase()] }),
  };
}

function placeOf(place: string, count: number): number {
  return /^(?:last|final|closing)$/.test(place) ? count : Number(place[0]) || PLACES.indexOf(place) + 1 || 1;
}

/** Whether a period lies inside another. A year that only one of them has is taken to match. */
export function isWithin(inner: Period, outer: Period): boolean {
  const inside = (own?: number[], range?: number[]) =>
    !range || Boolean(own && own[0] >= range[0] && own[1] <= range[1]);
  const years = !outer.year || (inner.year ? inner.year === outer.year : Boolean(outer.months));
  return years && inside(inner.months, outer.months) && inside(inner.days, outer.days);
}

const DAY_MS = 86_400_000;

/** A period's first and last day, counted from 1970. One with no year takes `otherYear`. */
export function daysOf({ year, months = [1, 12], days }: Period, otherYear = 2000): [number, number] {
  const dayAt = (month: number, day: number) => Date.UTC(year ?? otherYear, month - 1, day) / DAY_MS;
  const monthEnd = dayAt(months[1] + 1, 0);
  return [dayAt(months[0], days?.[0] ?? 1), Math.min(monthEnd, dayAt(months[1], days?.[1] ?? 31))];
}
