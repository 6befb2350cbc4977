import { cellAddress, type Table } from '@adduce/tables';
import type { CellEvidence, DerivedEvidence, Verdict } from '@adduce/verdict';
import type { Calculation } from './calculation.js';

export const MOST_CELLS = 50;

/** The ranker's top facts, the cells that they read, and the verdict that they give alone. Undefined if it has none. */
export function derivedEvidence(
  table: Table,
  { parts }: Calculation,
): { derived: DerivedEvidence[]; cells: CellEvidence[]; verdict: Verdict } | undefined {
  const cells = new Map<number, CellEvidence>();
  const derived = parts.flatMap(({ best, chance }): DerivedEvidence[] => {
    if (!best) return [];
    const { cells: read, ...fact } = best.explain();
    const own = new Map(read.map((cell) => [cell.row * table.header.length + cell.column, cell]));
    for (const [key, { row, column }] of own)
      cells.set(key, {
        type: 'cell',
        row,
        column,
        address: cellAddress(table, row, column),
        text: table.rows[row][column],
        weight: chance,
      });
    const cut = own.size > MOST_CELLS && { cellsCut: own.size - MOST_CELLS };
    return [{ type: 'derived', ...fact, cells: [...own.values()].slice(0, MOST_CELLS), ...cut }];
  });
  if (!derived.length) return undefined;
  const holds = parts.map(({ best }) => best?.holds);
  const verdict = holds.includes(false) ? 'refuted' : holds.includes(undefined) ? 'unknown' : 'supported';
  return { derived, cells: [...cells.values()].sort((a, b) => b.weight - a.weight), verdict };
}
