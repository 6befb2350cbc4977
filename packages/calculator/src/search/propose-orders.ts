import { amountOver, count } from '../language/amounts.js';
import type { Rows } from '../language/conditions.js';
import { compares, quantifies } from '../language/statements.js';
import { aggregatesFor } from './aggregates.js';
import { choice, cueFor } from './clause.js';
import { directionsFor, isFigure, suits } from './directions.js';
import type { Parts } from './proposals.js';

export function proposeOrders({ clause, pairs, measures, propose }: Parts): void {
  const pivot = clause.tokens.find(({ lower }) => lower === 'than')?.at;
  const usable = measures.filter(({ kind }, rank) => kind === 'field' || rank < 16);
  for (const each of usable) {
    const { cue, direction } = cueFor(clause, each.measure, pivot);
    if (!suits(each, cue) || isFigure(clause, cue)) continue;
    const ways = directionsFor(each, cue, direction, 'order').filter(
      ([way]) => way === (direction || 1) || cue?.polarity?.scale !== 'size',
    );
    if (clause.hints.same) ways.push([0, choice(0.2, 0, 'order same')]);
    for (const pair of pairs) {
      const [a, b] = pair.rows;
      for (const [sign, way] of cue || clause.hints.same || pivot ? ways : []) {
        const names = choice(0, 0, ...each.links[0].keys.map((key) => `${cue?.key} names ${key}`));
        if (each === usable[0] && a.records.length + b.records.length > 2)
          propose('order count', 'rows', [pair, way, choice(0.6, 0)], () => compares(count(a), sign, count(b)));
        for (const [how, extra] of aggregatesFor(clause, a.records.length > b.records.length ? a : b)) {
          const amount = (rows: Rows) => amountOver(how, each.measure, rows);
          propose(`order ${how}`, each.kind, [each, pair, way, extra, names], () =>
            compares(amount(a), sign, amount(b)),
          );
        }
      }
    }
  }
  for (const { field, words } of clause.hints.same
    ? clause.fields.filter(({ field, at }) => field.type === 'text' && at !== undefined)
    : []) {
    for (const pair of pairs) {
      const [a, b] = pair.rows;
      const texts = new Set(b.records.map((record) => field.texts[record]));
      const condition = {
        name: `as for ${b.name}`,
        fields: [field],
        test: (record: number) => (field.texts[record] && !texts.has('') ? texts.has(field.texts[record]) : undefined),
      };
      propose('same text', 'rows', [pair, choice(0.2, words)], () => quantifies('some', a, condition));
    }
  }
}
