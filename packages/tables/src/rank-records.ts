import { monthOf, type Word } from '@adduce/text';
import { findExceptions } from './exceptions.js';
import { byExtremity, findExtreme, findThreshold, isUniversal, spansRows } from './intent.js';
import { type Match, matchHeaders, matchRows, type Order, sum } from './match.js';
import type { Step } from './packing.js';
import { sharesRoot } from './related.js';
import type { Table } from './table.js';
import { indexTable, isNumber, isYear, rowsWith, type TableIndex } from './table-index.js';

/** A column with this much evidence is needed to judge the claim. */
const NEEDED = 0.42;
/** A row must add this much to what the rows before it explain. */
const NEW_EVIDENCE = 0.3;

export interface Ranking {
  steps: Step[];
  /** How many of the first steps the claim can't be judged without. */
  vital: number;
  /** The rows, as they are to be listed. */
  order: number[];
}

/** The rows and columns of a relational or matrix table, in the order in which they deserve room. */
export function rankRecords(claim: Word[], table: Table, rowLimit: number): Ranking {
  const index = indexTable(table);
  const headers = matchHeaders(claim, index);

  const extreme = findExtreme(claim, index, headers);
  const threshold = findThreshold(claim, index, headers);
  const tieBreak = byExtremity(index, extreme ?? threshold);
  const everywhere = matchRows(claim, table, index, headers, rowLimit, tieBreak);

  const evidence = scoreColumns(claim, index, headers, everywhere, cover(everywhere, byRelevance(everywhere, table)));
  if (extreme?.column !== undefined) evidence[extreme.column] += 1;
  if (threshold?.column !== undefined) evidence[threshold.column] += NEEDED;
  const columns = [...evidence.keys()].sort((a, b) => evidence[b] - evidence[a]);
  const needed = columns.filter((column, i) => i === 0 || evidence[column] >= NEEDED);
  const hinted = columns.filter((column) => evidence[column] > 0.15);

  // A claim may mean a column that it doesn't name, and then mostly one of numbers or dates near those it does.
  const remoteness = (c: number) => Math.min(...needed.map((n) => (n === index.nameColumn ? 2 : 1) * Math.abs(c - n)));
  const unhinted = columns.filter((c) => !hinted.includes(c)).sort((a, b) => remoteness(a) - remoteness(b));
  const guesses = unhinted.filter((c) => index.columns[c].type !== 'text').slice(0, 2);
  const isInTable = (at: number) =>
    index.columns.some((column, c) => headers[c][at] > 0 || column.postings.has(claim[at].key));
  // A name that the table lacks is likely a wrong value, and what refutes it is in some column of text.
  const hasStrayName = claim.some(
    ({ text, key, stop }, at) =>
      at > 0 && /^\p{Lu}/u.test(text) && !stop && !index.captionKeys.has(key) && !isInTable(at),
  );
  const rivals = hasStrayName ? unhinted.filter((c) => index.columns[c].type === 'text') : [];

  const matches = new Map([...everywhere].map(([row, all]) => [row, all.filter((m) => needed.includes(m.column))]));
  const ranked = byRelevance(matches, table, tieBreak);
  const covering = cover(matches, ranked);
  const peers = peersOf(covering, matches, ranked);
  const extremes = extreme?.rows ?? [];
  const rest = [...(threshold?.rows ?? []), ...ranked, ...table.rows.slice(0, rowLimit).keys()];
  const exceptions = isUniversal(claim)
    ? (threshold?.rows.slice(0, 1) ?? findExceptions(claim, table, index, matches.get(covering[0]) ?? []))
    : [];
  const vital = [...new Set([...covering.slice(0, 1), ...extremes.slice(0, 1), ...exceptions, ...covering])];
  const rows = [...new Set([...vital, ...extremes.slice(1, 2), ...peers, ...extremes, ...rest])];

  const addRows = (list: number[]) => list.map((row) => ({ row }));
  const addColumns = (list: number[]) => list.map((column) => ({ column }));
  const name = addColumns([index.nameColumn]);
  const related = addRows(rows.slice(0, new Set([...vital, ...extremes.slice(0, 2), ...peers]).size));
  const captionHelps = claim.some(
    ({ key, stop }, i) =>
      !stop &&
      index.captionKeys.has(key) &&
      index.columns.every((column, c) => !headers[c][i] && !column.postings.has(key)),
  );
  const caption = captionHelps ? [{ caption: true }] : [];
  const opening: Step[] = [
    ...addRows(rows.slice(0, 1)),
    ...addColumns(needed.slice(0, 3)),
    ...addRows(vital.slice(0, 2)),
    ...addColumns(needed),
    ...addRows(vital),
  ];
  const steps = [
    ...opening,
    ...(spansRows(claim) || extreme || threshold
      ? [
          ...related,
          ...addRows(rows.slice(0, 3)),
          ...caption,
          ...addColumns(hinted.slice(0, 2)),
          ...addRows(rows.slice(0, 8)),
          ...name,
        ]
      : [
          ...addColumns(rivals),
          ...related.slice(0, 4),
          ...caption,
          ...related,
          ...addRows(rows.slice(0, 2)),
          ...addColumns(hinted),
          ...name,
          ...addRows(rows.slice(0, 3)),
          ...addColumns(guesses),
          ...addColumns(unhinted),
        ]),
    ...addRows(rows),
    ...addColumns(columns),
    { caption: true },
  ];
  // With the extreme row always first, a reader need not compare the values to find it.
  return {
    steps,
    vital: opening.length,
    order: [...new Set([...extremes.slice(0, extreme?.column === undefined ? 0 : 1), ...rows])],
  };
}

/** A row's strongest match for each position of the claim. */
function strengths(matches: Match[] = []): Map<number, number> {
  const best = new Map<number, number>();
  for (const { position, strength } of matches) best.set(position, Math.max(strength, best.get(position) ?? 0));
  return best;
}

/** Best first. Ties go to the more extreme value, then by content, so that the order of the rows doesn't matter. */
function byRelevance(matches: Map<number, Match[]>, table: Table, tieBreak: Order = () => 0): number[] {
  return [...matches]
    .map(([row, found]) => {
      const score = Math.round(1e6 * sum([...strengths(found).values()]));
      return { row, score, text: table.rows[row].join('\t') };
    })
    .sort((a, b) => b.score - a.score || tieBreak(a.row, b.row) || Number(a.text > b.text) - Number(a.text < b.text))
    .map(({ row }) => row);
}

/** Picks, one at a time, the row that explains most of what the claim says and the rows so far don't. */
function cover(matches: Map<number, Match[]>, ranked: number[]): number[] {
  const candidates = ranked.map((row) => ({ row, found: [...strengths(matches.get(row))] }));
  const covered: number[] = [];
  const rows: number[] = [];
  for (;;) {
    let best: (typeof candidates)[number] | undefined;
    let most = rows.length === 0 ? 0 : NEW_EVIDENCE;
    for (const candidate of candidates) {
      const gain = sum(candidate.found.map(([at, strength]) => Math.max(0, strength - (covered[at] ?? 0))));
      if (gain > most + 1e-6) [best, most] = [candidate, gain];
    }
    if (!best) return rows;
    rows.push(best.row);
    for (const [at, strength] of best.found) covered[at] = Math.max(strength, covered[at] ?? 0);
  }
}

/** The rows that match some word of the claim about as well as the covering rows do: those that a count is over. */
function peersOf(covering: number[], matches: Map<number, Match[]>, ranked: number[]): number[] {
  const best = strengths(covering.flatMap((row) => matches.get(row) ?? []));
  const isPeer = ({ position, strength }: Match) => strength >= Math.max(NEW_EVIDENCE, 0.7 * (best.get(position) ?? 0));
  return ranked.filter((row) => matches.get(row)?.some(isPeer));
}

/** Each word of the claim speaks for the column that explains it best, and a little for the others that could. */
function scoreColumns(
  claim: Word[],
  index: TableIndex,
  headers: number[][],
  matches: Map<number, Match[]>,
  covering: number[],
): number[] {
  const votes = index.columns.map((): number[] => []);
  for (const [position, word] of claim.entries()) {
    const held = index.columns.map(() => 0);
    for (const [i, row] of covering.entries()) {
      for (const { column, strength, position: at } of matches.get(row) ?? []) {
        if (at === position) held[column] = Math.max(held[column], strength * (i === 0 ? 1.15 : 1));
      }
    }
    const named = headers.map((header) => header[position]);
    const [mostHeld, mostNamed] = [held, named].map((list) => list.reduce((a, b) => Math.max(a, b)));
    for (const [column, { type }] of index.columns.entries()) {
      const holdsBest = held[column] >= 0.9 * Math.max(mostHeld, mostNamed);
      const namesBest = named[column] >= 0.95 * mostNamed && mostHeld < 1.6 * mostNamed;
      // A name says which row the claim is about, so it is the last thing to go.
      const holding = holdsBest ? (type === 'text' && held[column] > 0.8 ? 1.7 : 1) : 0.15;
      votes[column].push(held[column] * holding, named[column] * (namesBest ? 1 : 0.15));
    }
    if (mostHeld > 0 || mostNamed > 0 || word.stop || index.captionKeys.has(word.key)) continue;
    const likely = likelyColumn(word, index, headers);
    if (likely !== undefined) votes[likely].push(NEEDED);
  }
  // Further votes count for less, or a wordy header would outweigh everything.
  return votes.map(
    (list, column) =>
      (column === index.nameColumn ? 0.1 : 0) + sum(list.sort((a, b) => b - a).map((vote, i) => vote * 0.6 ** i)),
  );
}

/** Where a word that matches nothing would belong: a wrong date among dates, "Canadian" beside "Canada". */
function likelyColumn({ key }: Word, { columns }: TableIndex, headers: number[][]): number | undefined {
  const all = [...columns.keys()];
  const holder = all.find((column) => rowsWith(columns[column], key).length > 0);
  if (holder !== undefined) return undefined;
  const dates = all.filter((column) => columns[column].type === 'date');
  const isNamed = (column: number) => Math.max(...headers[column]) >= NEEDED;
  if ((monthOf(key) || isYear(key)) && dates.length > 0) return dates.find(isNamed) ?? dates[0];
  if (!isNumber(key)) {
    const hasRoot = ({ postings }: TableIndex['columns'][number]) =>
      postings.size < 500 && [...postings.keys()].some((other) => other.length > 3 && sharesRoot(other, key));
    return key.length > 4 ? all.find((column) => hasRoot(columns[column])) : undefined;
  }
  const numbers = all.filter((column) => columns[column].type === 'number');
  if (key.length <= 2 || numbers.some(isNamed)) return undefined;
  const distance = (column: number) => {
    const { values, lowest, highest } = columns[column];
    const middle = Math.abs(values[lowest[0]] + values[highest[0]]) / 2;
    return Math.abs(Math.log((1 + Number(key)) / (1 + middle)));
  };
  return numbers.sort((a, b) => distance(a) - distance(b))[0];
}
