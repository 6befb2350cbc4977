import { cellAddress, type Table } from '@adduce/tables';
import type { CellEvidence } from '@adduce/verdict';
import type { Reading } from './features.js';

const THRESHOLD = 0.5;

/**
 * Weighs the cells that the model read, given each token's weight as a keypoint. A cell counts for its own
 * words, or for lying where a row that the claim names meets a column that it names. That is the cell which refutes a
 * wrong value, though it shares no word with the claim.
 */
export function weighCells(
  table: Table,
  { spans }: Pick<Reading, 'spans'>,
  keypoints: ArrayLike<number>,
): CellEvidence[] {
  const rows = new Map<number, Map<number, number>>();
  const headers = new Map<number, number>();
  for (const [token, span] of spans.entries()) {
    if (span?.column === undefined) continue;
    if (span.row !== undefined && !rows.has(span.row)) rows.set(span.row, new Map());
    const weights = (span.row === undefined ? undefined : rows.get(span.row)) ?? headers;
    weights.set(span.column, Math.max(weights.get(span.column) ?? 0, keypoints[token]));
  }

  const cells = [...rows].flatMap(([row, weights]) => {
    const named = Math.max(...weights.values());
    return [...weights].map(([column, own]): CellEvidence => {
      // An entity table's row is one fact, so naming its property names its value.
      const weight = Math.max(own, named * (table.kind === 'entity' ? 1 : (headers.get(column) ?? 0)));
      return {
        type: 'cell',
        row,
        column,
        address: cellAddress(table, row, column),
        text: table.rows[row][column],
        weight,
      };
    });
  });
  return cells.filter(({ weight }) => weight >= THRESHOLD).sort((a, b) => b.weight - a.weight);
}
