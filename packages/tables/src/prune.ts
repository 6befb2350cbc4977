import { type Word, words } from '@adduce/text';
import { InputError } from '@adduce/verdict';
import { estimatePieces } from './cost.js';
import type { FlatStyle } from './flatten.js';
import { createPacker, type Draft, type Packer, type Step } from './packing.js';
import { rankProperties } from './rank-properties.js';
import { rankRecords } from './rank-records.js';
import { hasRowLabels, type Selection } from './selection.js';
import type { Table } from './table.js';
import { indexTable, rowsWith } from './table-index.js';

export interface PruneOptions {
  /** The most word pieces that the flattened selection may take. */
  budget: number;
  style: FlatStyle;
  /** Counts a text's word pieces. Defaults to `estimatePieces`. */
  cost?: (text: string) => number;
}

/** Words to a cell or a label, at least, before it makes way for other rows and columns. */
const USEFUL_WORDS = 6;
const LABEL_WORDS = 12;
/** No limit, as a number that survives JSON. */
const WHOLE = Number.MAX_SAFE_INTEGER;

/**
 * Selects the rows and columns that best bear on a claim and fit the budget. A table that fits is kept whole, and
 * the least that is returned is one cell of one word.
 */
export function pruneTable(
  claim: string,
  table: Table,
  { budget, style, cost = estimatePieces }: PruneOptions,
): Selection {
  if (!(budget >= 1)) throw new InputError(`The budget for a table must be at least 1, not ${budget}.`);
  const claimWords = words(claim);
  const packer = createPacker(table, focusOf(claimWords, table), { budget, style, cost });
  const rowLimit = Math.max(64, Math.ceil(budget));
  const { order, pack } = (table.kind === 'entity' && table.header.length === 2 ? planEntity : planRecords)(
    claimWords,
    table,
    rowLimit,
  );
  const whole: Draft = {
    rows: new Map(order.map((row) => [row, WHOLE])),
    columns: [...table.header.keys()],
    caption: WHOLE,
    header: WHOLE,
  };
  const fitsWhole = order.length === table.rows.length && packer.fits(whole);
  return packer.finish(fitsWhole ? whole : pack(packer, budget), order);
}

interface Plan {
  /** The rows worth considering, as they are to be listed. */
  order: number[];
  pack(packer: Packer, budget: number): Draft;
}

/** The claim's content words, the rarest in the table first and the caption's last. */
function focusOf(claim: Word[], table: Table): string[] {
  const { columns, captionKeys } = indexTable(table);
  const count = (key: string) =>
    columns.reduce(
      (total, column) => total + rowsWith(column, key).length,
      captionKeys.has(key) ? table.rows.length : 0,
    );
  const counts = new Map(claim.filter((word) => !word.stop).map(({ key }) => [key, count(key)]));
  return [...counts].sort((a, b) => a[1] - b[1]).map(([key]) => key);
}

function planRecords(claim: Word[], table: Table, rowLimit: number): Plan {
  const { steps, order, vital } = rankRecords(claim, table, rowLimit);
  const row = firstFilled(
    table,
    steps.flatMap((step) => step.row ?? []),
  );
  const column = steps.find(({ column }) => column !== undefined && table.rows[row][column])?.column ?? 0;
  const columns = [...new Set(hasRowLabels(table) ? [0, column] : [column])];
  const pack = (packer: Packer, budget: number) => {
    const generous = Math.max(USEFUL_WORDS, Math.floor(budget / 6));
    let draft: Draft | undefined;
    // Shorter cells are better than going without a row or a column that the claim needs.
    for (const limit of [generous, USEFUL_WORDS]) {
      const start = { rows: new Map([[row, limit]]), columns, caption: 0, header: Math.min(limit, LABEL_WORDS) };
      draft = takeSteps(shrinkToFit(start, table, packer), steps, limit, packer);
      if (steps.slice(0, vital).every((step) => draft && includes(draft, step))) break;
    }
    return draft as Draft;
  };
  return { order: [...new Set([...order, row])], pack };
}

function includes(draft: Draft, { row, column }: Step): boolean {
  if (row !== undefined) return draft.rows.has(row);
  return column === undefined ? draft.caption > 0 : draft.columns.includes(column);
}

function takeSteps(start: Draft, steps: Step[], limit: number, packer: Packer): Draft {
  let draft = start;
  let rowsFull = false;
  for (const step of steps) {
    if (includes(draft, step) || (rowsFull && step.row !== undefined)) continue;
    const next = { ...draft };
    if (step.row !== undefined) next.rows = new Map(draft.rows).set(step.row, limit);
    else if (step.column !== undefined) next.columns = [...draft.columns, step.column];
    else next.caption = Math.max(limit, LABEL_WORDS);
    if (packer.fits(next)) draft = next;
    // A lesser row in the place of a better one would make the better ones look complete.
    else if (step.row !== undefined) rowsFull = true;
  }
  return draft;
}

function planEntity(claim: Word[], table: Table, rowLimit: number): Plan {
  const ranked = rankProperties(claim, table, rowLimit);
  const first = firstFilled(
    table,
    ranked.map(({ row }) => row),
  );
  const others = ranked.filter(({ row }) => row !== first);
  const pack = (packer: Packer, budget: number) => {
    const share = Math.max(USEFUL_WORDS, Math.floor(budget / 5));

    const columns = [...table.header.keys()];
    const caption = Math.min(share, 2 * LABEL_WORDS);
    let draft = shrinkToFit({ rows: new Map([[first, share]]), columns, caption, header: LABEL_WORDS }, table, packer);
    const offer = (row: number, limits: number[]) => {
      const drafts = limits.map((limit) => ({ ...draft, rows: new Map(draft.rows).set(row, limit) }));
      draft = drafts.find(packer.fits) ?? draft;
    };
    const relevant = others.filter(({ score }) => score >= 0.4);
    for (const { row } of relevant) offer(row, [share, Math.ceil(share * 0.6), USEFUL_WORDS, 3]);
    // A list that the claim is about should be whole, since what it lacks is evidence too.
    offer(first, [WHOLE, 2 * share]);
    for (const { row } of relevant) offer(row, [2 * share]);
    for (const { row } of others.slice(relevant.length)) offer(row, [Math.max(USEFUL_WORDS, Math.ceil(share * 0.6))]);
    for (const row of [...draft.rows.keys()]) offer(row, [WHOLE]);
    return draft;
  };
  return { order: [first, ...others.map(({ row }) => row)], pack };
}

/** The first of these rows that is not blank, or else the table's first. */
function firstFilled(table: Table, rows: number[]): number {
  const isFilled = (cells: string[]) => cells.some(Boolean);
  return rows.find((row) => isFilled(table.rows[row])) ?? Math.max(0, table.rows.findIndex(isFilled));
}

/** Takes words from a draft of one row until it fits: from its longest parts first, and its labels last. */
function shrinkToFit(start: Draft, table: Table, packer: Packer): Draft {
  const [[row, most]] = start.rows;
  const onlyLabel = hasRowLabels(table) && !start.columns.some((column) => column > 0 && table.rows[row][column]);
  let draft = start;
  for (let limit = most; !packer.fits(draft) && limit >= 0; limit = Math.min(limit - 1, Math.floor(limit * 0.75))) {
    draft = {
      ...start,
      rows: new Map([[row, Math.max(1, limit)]]),
      caption: limit > 2 ? Math.min(start.caption, limit) : 0,
      header: Math.max(Math.min(start.header, limit), onlyLabel ? 1 : 0),
    };
  }
  return draft;
}
