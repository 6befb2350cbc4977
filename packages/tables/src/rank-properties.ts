import { monthOf, type Word, words } from '@adduce/text';
import { matchHeaders, matchRows, sum } from './match.js';
import { affinity, sharesRoot } from './related.js';
import type { Table } from './table.js';
import { indexTable, isNumber, isYear } from './table-index.js';

const TEMPORAL =
  /^(?:years?|century|decades?|months?|before|after|ago|old|older|age|young|spring|summer|fall|autumn|winter|\d+s)$/i;

/** The rows of an entity table, best first, and how relevant each is. The caption's words say nothing of the rows. */
export function rankProperties(claim: Word[], table: Table, rowLimit: number): { row: number; score: number }[] {
  const index = indexTable(table);
  const shortlist = matchRows(claim, table, index, matchHeaders(claim, index), rowLimit).keys();
  const asked = [...new Map(claim.filter((word) => !word.stop).map((word) => [word.key, word])).keys()];
  const own = claim.filter((word) => !index.captionKeys.has(word.key));
  const wantsDate = own.some(({ key, text }) => isYear(key) || monthOf(key) || TEMPORAL.test(text));
  const wantsNumber = own.some(({ key }) => isNumber(key) && !isYear(key));

  const rows = [...new Set([...shortlist, ...table.rows.slice(0, rowLimit).keys()])].map((row) => {
    const [name, ...cells] = table.rows[row];
    const [label, value] = [name, cells.join(' ')].map((text) => words(text).flatMap((w) => (w.stop ? [] : w.key)));
    const named = label.filter((key) => asked.some((other) => affinity(key, other) > 0)).length / (label.length || 1);
    const found = asked.map((key) => {
      const inLabel = Math.max(0, ...label.map((other) => affinity(other, key))) * (0.7 + 0.6 * named);
      const exact = isNumber(key) && key.length <= 2 ? 0.5 : 1;
      const inValue = value.includes(key) ? exact : key.length > 3 && value.some((v) => sharesRoot(v, key)) ? 0.45 : 0;
      return Math.max(inLabel, inValue) * (index.captionKeys.has(key) ? 0.08 : 1);
    });
    const typed = (wantsDate && value.some(isYear) ? 0.4 : 0) + (wantsNumber && value.some(isNumber) ? 0.15 : 0);
    // A short row is a cheaper guess at a paraphrase.
    const prior = typed + (value.length > 0 ? 0.1 / (1 + (label.length + value.length) / 6) : 0);
    return { row, found, prior, text: table.rows[row].join('\t') };
  });
  rows.sort((a, b) => Number(a.text > b.text) - Number(a.text < b.text));

  const weights = asked
    .map((_, i) => sum(rows.map(({ found }) => (found[i] > 0.6 ? 1 : 0))) ** -0.35)
    .map((w) => Math.min(w, 1));
  const ranked: { row: number; score: number }[] = [];
  while (rows.length > 0) {
    const scores = rows.map(({ found, prior }) => prior + sum(found.map((strength, i) => strength * weights[i])));
    const score = Math.max(...scores);
    const [{ row, found }] = rows.splice(scores.indexOf(score), 1);
    ranked.push({ row, score });
    // Words that a row has explained count for less in the next.
    for (const [i, strength] of found.entries()) weights[i] *= 1 - 0.4 * Math.min(strength, 1);
  }
  return ranked;
}
