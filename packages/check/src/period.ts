import { type Period, periods } from '@adduce/text';
import { overlaps } from './match-tables.js';
import { asClause } from './subject.js';

export interface WrittenPeriod extends Period {
  text: string;
}

/** What comes before a period that is only compared with. */
const BASELINE =
  /\b(?:from|since|than|versus|vs\.?|against|over|(?:up|down|%) on|compared (?:with|to))(?: \S+ in| in)?(?: the)? $/i;
const SPAN = '(?:year|quarter|month|week|day|period)';
/** A sentence with one of these has its own time, though it names no period. */
const OWN_TIME = new RegExp(
  String.raw`\b(?:peak\w*|ever|never|always|since|throughout|cumulative\w*|all-time|record|steadily|now|today|currently|(?:each|every|any|all|both|last|next|following|\w+est|worst|over the) ${SPAN}s?|${SPAN}s|${SPAN} (?:later|earlier,))\b`,
  'i',
);

/** The periods that a text is about, as opposed to those that it compares with. */
export function periodsAbout(text: string): WrittenPeriod[] {
  return periods(text)
    .filter(({ start }) => !BASELINE.test(text.slice(Math.max(0, start - 40), start)))
    .map(({ start, end, ...period }) => ({ ...period, text: text.slice(start, end) }));
}

/** The one period of the nearest heading that has any. "Q3" under "2024" is Q3 2024. */
export function periodUnder(headings: string[]): WrittenPeriod | undefined {
  const [nearest = [], ...outer] = headings.map((heading) => periodsAbout(heading)).filter((found) => found.length);
  return nearest.length === 1 ? withYear(nearest[0], outer[0]?.length === 1 ? outer[0][0] : undefined) : undefined;
}

export function withYear(period: WrittenPeriod, around?: Period): WrittenPeriod {
  return period.year || !around?.year
    ? period
    : { ...period, year: around.year, text: `${period.text} ${around.year}` };
}

/** Gives a sentence the period, or the year, that it lacks, where a table has that one among several. */
export function withPeriod(sentence: string, period: WrittenPeriod | undefined, series: Period[]): string {
  if (!period || series.length < 2 || !series.some((each) => overlaps(each, period))) return sentence;
  const [own, ...others] = periods(sentence);
  if (own) {
    const years = new Set(series.flatMap(({ year }) => year ?? []));
    const lacksYear = !own.year && !others.length && period.year && years.size > 1;
    return lacksYear ? `${sentence.slice(0, own.end)} ${period.year}${sentence.slice(own.end)}` : sentence;
  }
  if (OWN_TIME.test(sentence)) return sentence;
  const article = /^\w+[- ](?:quarter|half)/.test(period.text) ? 'the ' : '';
  // At the end, it would attach to the wrong figure in "120, up from 100".
  return `${period.days ? 'On' : 'In'} ${article}${period.text}, ${asClause(sentence)}`;
}
