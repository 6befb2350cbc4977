import type { Table } from '@adduce/tables';
import type { Evidence, Result } from '@adduce/verdict';
import { drawGrid } from './grid.js';
import { clip, count, printable } from './terminal.js';

const DEFAULT_WIDTH = 120;
const BRIEF_EVIDENCE = 3;

/** The verdict, then the table with its evidence marked, then the evidence in order of weight. */
export function describeResult(result: Result, table: Table, columns?: number): string {
  const width = columns || DEFAULT_WIDTH;
  const { verdict, reason, evidence, evidenceCut, pruned } = result;
  const sections = [
    [`${verdict} (confidence ${percent(result)}): ${printable(result.claim)}`, reason && printable(reason)],
    [table.caption && clip(table.caption, 3 * width), ...drawGrid(table, result, width)],
    [
      evidence.length > 0 && 'Evidence, weightiest first:',
      ...evidence.map((item) => `  ${describeEvidence(item, 2 * width)}`),
      evidenceCut && `  and ${count(evidenceCut, 'weaker cell')}`,
    ],
    [
      pruned &&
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
export function describeBriefly(result: Result): string {
  const { id, verdict, claim, reason, evidence, evidenceCut = 0, pruned } = result;
  const listed = evidence.slice(0, BRIEF_EVIDENCE).map((item) => describeEvidence(item, 30));
  const more = evidence.length - listed.length + evidenceCut;
  const grounds = [
    reason && printable(reason),
    [...listed, ...(more > 0 ? [`${more} more`] : [])].join('; '),
    pruned && '(the model read only part of the table)',
  ].filter(Boolean);
  const heading = `${verdict.padEnd(9)} ${percent(result).padStart(4)}  ${printable(`[${id}] ${claim}`)}`;
  return grounds.length > 0 ? `${heading}\n${' '.repeat(16)}${grounds.join(' ')}` : heading;
}

function describeEvidence(item: Evidence, width: number): string {
  if (item.type === 'edge') return clip(`${item.from} ${item.relation} ${item.to}`, width);
  return item.type === 'cell' ? `${item.address} ${clip(item.text, width)}` : clip(item.text, width);
}

/** Rounded down, so that a verdict short of certain never shows as 100%. */
function percent({ confidence }: Result): string {
  return `${Math.floor(confidence * 100 + 1e-9)}%`;
}
