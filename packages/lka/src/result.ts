import { findKeypoints, labelTokens } from '@adduce/keypoints';
import type { Table } from '@adduce/tables';
import { type Item, likeliest, probabilitiesOf, type Result, VERDICTS, type Verdict } from '@adduce/verdict';
import { derivedEvidence, MOST_CELLS } from './derived.js';
import { doubted, doubtOf, whyUnknown } from './doubt.js';
import { weighCells } from './evidence.js';
import { onSide, type Reading } from './features.js';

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

  const { calculation } = reading;
  const free = probabilitiesOf(logits, labels);
  const doubt = calculation && doubtOf(calculation, table);
  const probabilities = doubt ? doubted(free) : free;
  const verdict = likeliest(probabilities, VERDICTS);
  // The head also fires on a keypoint's neighbours, so it only weighs the words that are truly shared.
  const weights = () =>
    sharedWords(claim, reading).map((shared, token) => (shared * (1 + (keypoints?.[token] ?? 1))) / 2);
  const worked = calculation && derivedEvidence(table, calculation);
  const isFollowed = worked?.verdict === verdict || worked?.verdict === likeliest(free, VERDICTS);
  const cells = isFollowed && worked.cells.length ? worked.cells : weighCells(table, reading, weights());
  const result: Result = {
    ...common,
    verdict,
    confidence: probabilities[verdict],
    probabilities,
    basis: 'table',
    evidence: [...(worked?.derived ?? []), ...cells.slice(0, MOST_CELLS)],
  };
  if (cells.length > MOST_CELLS) result.evidenceCut = cells.length - MOST_CELLS;

  if (worked && !isFollowed) result.overruled = true;

  // The calculator reads the whole table.
  const { rows = [], columns = [], cut } = reading.selection ?? {};
  if (!isFollowed && (cut || rows.length < table.rows.length || columns.length < table.header.length)) {
    result.pruned = { rows: rows.toSorted((a, b) => a - b), columns };
  }
  if (verdict === 'unknown' && calculation) {
    const { reason, unchecked } =
      doubt && (calculation.cause || free.supported > free.unknown) ? doubt : whyUnknown(calculation, cells.length > 0);
    return { ...result, reason, ...(unchecked && { unchecked }) };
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
