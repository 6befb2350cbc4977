import { count, printable } from '@adduce/command';
import type { Table } from '@adduce/tables';
import type { Evidence, Result } from '@adduce/verdict';
import { drawGrid } from './grid.js';
import { clip } from './terminal.js';

const DEFAULT_WIDTH = 120;
const MOST_OF_A_KIND = 3;

/** The verdict, then any table with its evidence marked, then the evidence in order of weight. */
export function describeResult(result: Result, table?: Table, columns?: number, evidenceNamed?: boolean): string {
  const width = columns || DEFAULT_WIDTH;
  const { verdict, reason, evidence, evidenceCut = 0, pruned } = result;
  const shown = table
    ? evidence
    : (['fact', 'edge'] as const).flatMap((kind) =>
        evidence.filter(({ type }) => type === kind).slice(0, MOST_OF_A_KIND),
      );
  const more = evidence.length - shown.length + evidenceCut;
  const sections = [
    [
      `${verdict} (confidence ${percent(result)}): ${printable(result.claim)}`,
      reason && printable(reason),
      ...caveats(result),
      restsOn(result, evidenceNamed),
    ],
    table ? [table.caption && clip(table.caption, 3 * width), ...drawGrid(table, result, width)] : [],
    [
      evidence.length > 0 && 'Evidence, weightiest first:',
      ...shown.map((item) => `  ${describeEvidence(item, (table ? 2 : 5) * width)}`),
      more > 0 && `  and ${count(more, table ? 'weaker cell' : 'weaker piece')}`,
    ],
    [
      pruned &&
        table &&
        `The model read only part of this table: ${pruned.rows.length} of ${count(table.rows.length, 'row')} ` +
          `and ${pruned.columns.length} of ${count(table.header.length, 'column')}, chosen by the claim.`,
    ],
  ];
  return sections
    .map((lines) => lines.filter(Boolean).join('\n'))
    .filter(Boolean)
    .join('\n\n');
}

/** A line for the verdict, and another for its grounds. */
export function describeBriefly(result: Result, evidenceNamed?: boolean): string {
  const { id, verdict, claim } = result;
  const heading = `${verdict.padEnd(9)} ${percent(result).padStart(4)}  ${printable(`[${id}] ${claim}`)}`;
  return withNotes(heading, [describeGrounds(result, evidenceNamed)]);
}

/** Sets each note on a line of its own, past a verdict and its confidence. */
export function withNotes(heading: string, notes: (string | undefined)[]): string {
  return [heading, ...notes.filter(Boolean)].join(`\n${' '.repeat(16)}`);
}

/** The reason and the weightiest evidence, on one line. */
export function describeGrounds(result: Result, evidenceNamed?: boolean): string {
  const { reason, evidence, evidenceCut = 0, pruned } = result;
  const [most, width] = result.basis === 'table' ? [MOST_OF_A_KIND, 30] : [1, 200];
  const listed = evidence.slice(0, most).map((item) => describeEvidence(item, item.type === 'derived' ? 200 : width));
  const more = evidence.length - listed.length + evidenceCut;
  const grounds = [
    reason && printable(reason),
    ...caveats(result),
    restsOn(result, evidenceNamed),
    [...listed, ...(more > 0 ? [`${more} more`] : [])].join('; '),
    pruned && '(the model read only part of the table)',
  ];
  return grounds.filter(Boolean).join(' ');
}

function caveats({ unchecked, overruled }: Result) {
  return [
    unchecked && `Not checked: "${printable(unchecked)}".`,
    overruled && 'The model overruled the calculation that is shown.',
  ];
}

/** A verdict that may come from the model's memory says so. */
function restsOn({ basis }: Result, evidenceNamed?: boolean): string | undefined {
  if (basis !== 'commonsense') return undefined;
  return `This rests on ${evidenceNamed ? 'the evidence named' : 'WordNet'} and the model's memory.`;
}

function describeEvidence(item: Evidence, width: number): string {
  if (item.type === 'edge') return clip(`${item.from} —${item.relation}→ ${item.to}`, width);
  if (item.type === 'fact')
    return `${item.title ? `${clip(item.title, width)}: ` : ''}${clip(item.text, width)} (${clip(item.source, DEFAULT_WIDTH)})`;
  return item.type === 'cell' ? `${item.address} ${clip(item.text, width)}` : clip(item.text, width);
}

/** Rounded down, so that a verdict short of certain never shows as 100%. */
export function percent({ confidence }: Result): string {
  return `${Math.floor(confidence * 100 + 1e-9)}%`;
}
