import { periods } from '@adduce/text';
import { type Field, readField, statedUnit } from './field.js';
import { type Structure, TOTAL } from './structure.js';

export const UNITS = /^units?$/i;

/** A header's period as written, and what else it says. */
function splitHeader(name: string): { period: string; rest: string } {
  const found = periods(name);
  const rest = found.reduceRight((text, { start, end }) => text.slice(0, start) + text.slice(end), name);
  const period = found.map(({ start, end }) => name.slice(start, end)).join(' ');
  return {
    period,
    rest: rest
      .replace(/\(\d\)|\*|restated\d?|\d+ weeks/gi, '')
      .replace(/\s+/g, ' ')
      .trim(),
  };
}

/**
 * Where the columns are periods, the sets of them that are each a series: "Oct actual, Nov actual" and "Oct budget, Nov
 * budget". Each has a column, or none, for each of `labels`.
 */
function seriesOf(
  header: string[],
  columns: number[],
): { labels: string[]; series: Map<string, (number | undefined)[]> } {
  const split = columns.map((column) => ({ column, ...splitHeader(header[column]) }));
  const dated = split.filter(({ period, rest }) => period && !/change|variance|increase|\bvs\b/i.test(rest));
  const labels = [...new Set(dated.map(({ period }) => period))];
  if (labels.length < 2) return { labels: columns.map((column) => header[column]), series: new Map([['', columns]]) };
  if (labels.length === dated.length) {
    const kept = split.filter((each) => dated.includes(each) || TOTAL.test(each.rest));
    return {
      labels: kept.map(({ period, rest }) => period || rest),
      series: new Map([['', kept.map(({ column }) => column)]]),
    };
  }
  const columnsOf = (name: string) =>
    labels.map((label) => dated.find(({ period, rest }) => period === label && rest === name)?.column);
  const repeated = dated.filter((own) => dated.some((other) => other.rest === own.rest && other.period !== own.period));
  return { labels, series: new Map(repeated.map(({ rest }) => [rest, columnsOf(rest)])) };
}

/** Each row as a field, after one that holds the names of `columns`. `label` is the column that names the rows. */
export function turnedFields(
  { header, rows, sections, cells }: Structure & { cells: string[][] },
  label: number,
  columns: number[],
  stated: ReturnType<typeof statedUnit>,
): Field[] {
  const { labels, series } = seriesOf(header, columns);
  const units = header.findIndex((name, column) => UNITS.test(name) && !columns.includes(column));
  const fields = [...series].flatMap(([qualifier, own]) => {
    const headers = own.flatMap((column) => (column === undefined ? [] : statedUnit(header[column])));
    const unit = headers.every((each) => each.unit === headers[0].unit) ? headers[0].unit : undefined;
    const everywhere = { unit: unit ?? stated.unit, scale: stated.scale ?? headers[0].scale };
    return rows.map((row, record) => {
      // A total may have no label at all.
      const name = [cells[row][label] || 'Total', qualifier, cells[row][units] && `(${cells[row][units]})`]
        .filter(Boolean)
        .join(' ');
      const texts = own.map((column) => cells[row][column ?? -1] ?? '');
      const cellOf = (at: number) => (own[at] === undefined ? undefined : { row, column: own[at] });
      return { ...readField(name, texts, cellOf, everywhere), section: sections[record] };
    });
  });
  return [readField('', labels, () => undefined), ...fields];
}
