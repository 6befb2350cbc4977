import type { Writable } from 'node:stream';
import { count, UNPRINTABLE } from '@adduce/command';
import { type ReadOptions, readTable } from '@adduce/readers';
import stringWidth from 'string-width';
import { type Reading, readingOf, type ViewReading } from './inspect-reading.js';
import { clip, pad } from './terminal.js';

export interface InspectFlags extends ReadOptions {
  json?: boolean;
}

export interface InspectHost {
  stdout: Writable;
  stderr: Writable;
}

const [MOST_FIELDS, MOST_LISTED] = [100, 12];
const [NAME_WIDTH, CAPTION_WIDTH] = [40, 300];

export async function inspect(file: string, flags: InspectFlags, { stdout }: InspectHost): Promise<void> {
  const reading = readingOf(await readTable(file, flags));
  stdout.write(`${flags.json ? safeJson(reading) : describe(reading).join('\n')}\n`);
}

/** `JSON.stringify` leaves some codes that a terminal obeys. */
function safeJson(reading: Reading): string {
  return JSON.stringify(reading).replace(
    UNPRINTABLE,
    (code) => `\\u${code.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

function describe({ kind, caption, header, rows, range, views }: Reading): string[] {
  return [
    `Kind: ${kind}`,
    ...(caption ? [`Caption: ${clip(caption, CAPTION_WIDTH)}`] : []),
    `Header: ${header.some(Boolean) ? listed(header.map(short), ' | ') : 'none'}`,
    `Data: ${range}, ${count(rows, 'row')} by ${count(header.length, 'column')}`,
    ...views.flatMap(describeView),
  ];
}

function describeView({ turned, records, fields, totals, sections, series }: ViewReading): string[] {
  const [record, field] = turned ? ['column', 'Row'] : ['row', 'Column'];
  const shown = (value: string | number | null) =>
    typeof value === 'number' ? value.toLocaleString('en', { maximumSignificantDigits: 15 }) : short(value ?? '');
  const lines = fields
    .slice(0, MOST_FIELDS)
    .map(({ place, name, type, unit, scale, empty, min, max }) => [
      place ?? '',
      short(name),
      type,
      unit ?? '',
      scale === 1 ? '' : `×${shown(scale)}`,
      empty ? shown(empty) : '',
      min === max ? shown(min) : `${shown(min)} to ${shown(max)}`,
    ]);
  const totalNames = totals.map(({ place, label }) => `${short(label)}${place ? ` (${record} ${place})` : ''}`);
  const each = series?.key ? `, one for each ${short(series.key)}` : '';
  return [
    '',
    `Read as ${count(records, 'record')}, one a ${record}:`,
    ...aligned([[field, 'Name', 'Type', 'Unit', 'Scale', 'Empty', 'Values'], ...lines]),
    ...(fields.length > MOST_FIELDS ? [`  (${fields.length - MOST_FIELDS} more; --json has them all)`] : []),
    `  Totals: ${listed(totalNames) || 'none'}`,
    `  Sections: ${listed(sections.map(short)) || 'none'}`,
    `  Series: ${series ? `by ${short(series.time)}, ${short(series.first)} to ${short(series.last)}${each}` : 'none'}`,
  ];
}

function short(text: string): string {
  return clip(text, NAME_WIDTH);
}

function listed(names: string[], separator = ', '): string {
  const more = names.length > MOST_LISTED ? ` and ${names.length - MOST_LISTED} more` : '';
  return names.slice(0, MOST_LISTED).join(separator) + more;
}

function aligned(rows: string[][]): string[] {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((cells) => stringWidth(cells[column]))));
  return rows.map((cells) => `  ${cells.map((cell, column) => pad(cell, widths[column])).join('  ')}`.trimEnd());
}
