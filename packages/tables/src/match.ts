import { type Word, words } from '@adduce/text';
import { isCount, isOrdinal } from './intent.js';
import { affinity } from './related.js';
import type { Table } from './table.js';
import { type ColumnIndex, isNumber, rowsWith, type TableIndex } from './table-index.js';

/** How strongly a cell holds the claim's word at `position`. */
export interface Match {
  column: number;
  position: number;
  strength: number;
}

/** Compares two rows, as for sorting. */
export type Order = (a: number, b: number) => number;

/** For each column, how well its header explains each word of the claim, from 0 to 1. */
export function matchHeaders(claim: Word[], { columns }: TableIndex): number[][] {
  return columns.map(({ header }) => {
    const content = header.filter((word) => !word.stop);
    const affinities = header.map((label) =>
      claim.map((word, position) => {
        // "Three times" counts rows, and names no column.
        const found =
          word.key === 'time' && position > 0 && isCount(claim, position - 1) ? 0 : affinity(label.key, word.key);
        // A function word counts where it is the whole header ("against"), or a known paraphrase of it.
        if (label.stop) return found === 1 ? (content.length === 0 ? 0.6 : 0.01) : 0;
        return word.stop && found > 0.6 ? 0 : found;
      }),
    );
    const weights = header.map((label) => (label.stop ? 0.3 : 1));
    const named = sum(affinities.map((row, i) => (row.some(Boolean) ? weights[i] : 0))) / sum(weights);
    return claim.map((_, position) => {
      const best = Math.max(0, ...affinities.map((row) => row[position]));
      const phrase = header.some(
        (label, i) => label.key === claim[position].key && inPhrase(header, i, claim, position),
      );
      return best && best * (0.3 + 0.6 * named + (phrase ? 0.1 : 0));
    });
  });
}

/** The matches of the rows most likely to matter, at most about `limit` of them. */
export function matchRows(
  claim: Word[],
  table: Table,
  index: TableIndex,
  headers: number[][],
  limit: number,
  tieBreak: Order = () => 0,
): Map<number, Match[]> {
  const weights = index.columns.map((column, c) => wordWeights(claim, column, headers[c], index.captionKeys));
  const rows = table.rows.length <= limit ? [...table.rows.keys()] : shortlist(claim, index, weights, limit, tieBreak);
  const touched = [...weights.keys()].filter((column) => weights[column].some(Boolean));
  return new Map(
    rows.map((row) => {
      const cells = table.rows[row];
      const matches = touched.flatMap((c) => matchCell(claim, words(cells[c]), c, weights[c]));
      return [row, isHeading(cells, table.header) ? matches.map((m) => ({ ...m, strength: m.strength / 4 })) : matches];
    }),
  );
}

/** Whether a row repeats the header, or is a title merged across the table: it matches much and says little. */
function isHeading(cells: string[], header: string[]): boolean {
  if (cells.length < 3 || !/\p{L}/u.test(cells[1])) return false;
  return cells.every((cell) => cell === cells[0]) || cells.every((cell, column) => cell === header[column]);
}

/** What finding each word of the claim in this column is worth: more if it is rare, or follows the column's name. */
function wordWeights(claim: Word[], column: ColumnIndex, header: number[], captionKeys: Set<string>): number[] {
  const named = Math.max(0, ...header);
  const rows = column.lengths.length;
  return claim.map(({ key, stop }, position) => {
    const count = stop ? 0 : rowsWith(column, key).length;
    if (count === 0) return 0;
    const rarity = 0.35 + (0.65 * Math.log((rows + 1) / count)) / Math.log(rows + 1);
    const nearby = (reach: number) => Math.max(...header.slice(Math.max(0, position - reach), position + reach + 1));
    const context = 1 + 0.2 * named + 0.3 * nearby(3) + 0.2 * nearby(1);
    // A small number is as often a count as a value.
    const doubtful = isNumber(key) && key.length <= 2 && column.type === 'number' && nearby(4) < 0.3;
    const introduced = header.slice(Math.max(0, position - 3), position).some((strength) => strength > 0.3);
    const belief =
      !introduced && isCount(claim, position) ? 0.2 : doubtful ? (isOrdinal(claim[position]) ? 0.45 : 0.28) : 1;
    return rarity * context * belief * (captionKeys.has(key) ? 0.55 : 1);
  });
}

function matchCell(claim: Word[], cell: Word[], column: number, weights: number[]): Match[] {
  const keys = new Set(cell.filter((word) => !word.stop).map((word) => word.key));
  const positions = [...claim.keys()].filter((position) => weights[position] > 0 && keys.has(claim[position].key));
  const share = new Set(positions.map((position) => claim[position].key)).size / keys.size;
  return positions.map((position) => {
    const { key } = claim[position];
    const phrase = cell.some((word, i) => word.key === key && inPhrase(cell, i, claim, position));
    const form = phrase ? 1.3 : keys.size === 1 ? 1.1 : isNumber(key) && key.length <= 2 ? 0.4 : 0.9;
    return { column, position, strength: weights[position] * form * (0.5 + 0.5 * share) };
  });
}

function inPhrase(text: Word[], at: number, claim: Word[], position: number): boolean {
  return [-1, 1].some((step) => text[at + step] && text[at + step].key === claim[position + step]?.key);
}

/** From the index alone: the best rows overall, and the best for each word, so that no word's rows are crowded out. */
function shortlist(
  claim: Word[],
  { columns }: TableIndex,
  weights: number[][],
  limit: number,
  tieBreak: Order,
): number[] {
  const scores = new Float32Array(columns[0].lengths.length);
  const lists: number[][] = [];
  for (const [c, column] of columns.entries()) {
    const keys = new Map(claim.flatMap(({ key }, i) => (weights[c][i] > 0 ? [[key, weights[c][i]] as const] : [])));
    for (const [key, weight] of keys) {
      const rows = rowsWith(column, key);
      for (const row of rows) scores[row] += weight * (1 + 0.5 / column.lengths[row]);
      lists.push(rows);
    }
  }
  const order: Order = (a, b) => scores[b] - scores[a] || tieBreak(a, b);
  const perWord = lists.map((rows) => bestRows(rows, order, limit));
  const overall = bestRows([...new Set(perWord.flat())], order, limit);
  return [...new Set([...overall, ...perWord.flatMap((rows) => rows.slice(0, 4))])];
}

function bestRows(rows: number[], order: Order, limit: number): number[] {
  let best: number[] = [];
  let worst: number | undefined;
  const trim = () => best.sort(order).slice(0, limit);
  for (const row of rows) {
    if ((worst !== undefined && order(row, worst) >= 0) || best.push(row) < 2 * limit) continue;
    best = trim();
    worst = best.at(-1);
  }
  return trim();
}

export function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
