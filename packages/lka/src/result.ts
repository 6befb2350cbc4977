import { findKeypoints, labelTokens } from '@adduce/keypoints';
import type { Table } from '@adduce/tables';
import { type Item, likeliest, probabilitiesOf, type Result, type Verdict } from '@adduce/verdict';
import { weighCells } from './evidence.js';
import { onSide, type Reading } from './features.js';

const MOST_CELLS = 50;

export function resultOf(
  { id, claim, source: table }: Item<Table>,
  reading: Reading,
  { logits, keypoints }: Record<string, ArrayLike<number>>,
  labels: Verdict[],
): Result {
  const common = { ...(id !== undefined && { id }), claim };
  if (reading.overflows) {
    const probabilities = { supported: 0, refuted: 0, unknown: 1 };
    const reason = 'The claim, or a word of the table, is too long for the model to read them together.';
    return { ...common, verdict: 'unknown', confidence: 1, probabilities, basis: 'table', reason, evidence: [] };
  }

  const probabilities = probabilitiesOf(logits, labels);
  const verdict = likeliest(probabilities, labels);
  // The head also fires on a keypoint's neighbours, so it only weighs the words that are truly shared.
  const weights = sharedWords(claim, reading).map((shared, token) => (shared * (1 + (keypoints?.[token] ?? 1))) / 2);
  const cells = weighCells(table, reading, weights);
  const result: Result = {
    ...common,
    verdict,
    confidence: probabilities[verdict],
    probabilities,
    basis: 'table',
    evidence: cells.slice(0, MOST_CELLS),
  };
  if (cells.length > MOST_CELLS) result.evidenceCut = cells.length - MOST_CELLS;

  const { rows = [], columns = [], cut } = reading.selection ?? {};
  if (cut || rows.length < table.rows.length || columns.length < table.header.length) {
    result.pruned = { rows: rows.toSorted((a, b) => a - b), columns };
  }
  if (verdict === 'unknown') {
    const read = result.pruned ? 'the part of the table that was read' : 'the table';
    result.reason = cells.length ? `The claim is not settled by ${read}.` : `No cell of ${read} matches the claim.`;
  }
  return result;
}

/** 1 for each of the table's tokens that the claim has too. */
function sharedWords(claim: string, { flat, sides, offsets }: Reading): number[] {
  const { table } = findKeypoints(claim, flat);
  return onSide(sides, 'table', offsets, (own) => labelTokens(own, table)).map((label) => label ?? 0);
}
