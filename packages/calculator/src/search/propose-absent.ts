import { isAbsent } from '../language/statements.js';
import { maskOf } from '../reading/claim.js';
import { bucket, choice } from './clause.js';
import type { Parts } from './proposals.js';

/** "Lisbon is in Spain" is false of a table that has no Spain, if it gives Lisbon's country. */
export function proposeAbsent({ clause, selections, propose }: Parts): void {
  const linked = [...clause.fields, ...clause.values, ...clause.claim.periods].reduce(
    (mask, { words }) => mask | words,
    0,
  );
  const strangers = clause.tokens.filter(
    ({ bit, polarity, isNegator }) => bit && !(bit & (linked | clause.naming)) && !polarity && !isNegator,
  );
  const names = strangers.filter(({ text, at }) => at > 0 && /^\p{Lu}/u.test(text));
  const phrase = names.length ? names : strangers.slice(-2);
  if (!phrase.length) return;
  for (const selection of selections.slice(0, 4)) {
    if (!selection.filters.length || selection.rows.records.length !== 1) continue;
    const fields = clause.fields.filter(({ field }) => field.type === 'text' && !selection.rows.fields.includes(field));
    for (const { field, words, score, at } of fields.sort((a, b) => b.score - a.score).slice(0, 2)) {
      const near = at === undefined ? 'nowhere' : bucket(Math.abs(at - phrase[0].at), 2, 4);
      const naming = choice(1 - 0.5 * score, words | maskOf(phrase), `absent ${names.length > 0} ${near}`);
      propose('absent', 'rows', [selection, naming], () =>
        isAbsent(selection.rows, field, phrase.map(({ text }) => text).join(' ')),
      );
    }
  }
}
