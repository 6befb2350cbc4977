import { calculate, count, distinct, streak } from '../language/amounts.js';
import { type Rows, where } from '../language/conditions.js';
import { equals } from '../language/statements.js';
import type { NumberMention } from '../reading/claim.js';
import { choice } from './clause.js';
import { signsFor } from './directions.js';
import type { Parts } from './proposals.js';
import { isShare } from './propose-amounts.js';
import { rowsOf } from './selections.js';
import { inTimeOrder } from './time-order.js';

export function proposeCounts({ clause, selections, measures, propose }: Parts, number: NumberMention): void {
  const { view, hints, claim } = clause;
  const isWhole =
    Number.isInteger(number.value) &&
    number.value <= 2 * view.data.length + 5 &&
    (!number.unit || ['time', 'times'].includes(number.unit.dimension));
  if (!isWhole && !isShare(number)) return;
  const plain = { ...number, unit: undefined };
  const order = inTimeOrder(view);
  const counted = claim.tokens.filter(({ start, bit }) => bit && start >= number.end).slice(0, 2);
  const noun = clause.fields.filter(
    ({ words, field }) => field.type === 'text' && counted.some(({ bit }) => bit & words),
  );
  const signs = signsFor(clause, measures.slice(0, 24));

  for (const selection of selections) {
    const wholes = [view.data, ...selection.filters.map((filter) => rowsOf(clause, [filter]).records)].map(
      ({ length }) => length,
    );
    // The eight of "three of the eight" is explained if it counts something that the three are among.
    const outOf = clause.numbers.find(
      (other) =>
        other !== number &&
        wholes.includes(other.value) &&
        /\b(?:of|all)(?: the| its| our)? $/.test(claim.lower.slice(0, other.start)),
    );
    const naming = choice(
      0.2,
      (outOf?.words ?? 0) | (noun[0]?.words ?? 0),
      `counts ${noun.length > 0} ${Boolean(outOf)}`,
    );
    for (const sign of [undefined, ...signs]) {
      const rows = (): Rows => (sign ? narrowed(selection.rows, sign.condition) : selection.rows);
      if (!sign && !selection.filters.length && (isShare(number) || selection.rows.records.length === 1)) continue;
      const choices = [selection, naming, ...(sign ? [sign] : [])];
      const operation = sign?.kind ?? 'rows';
      if (isWhole) propose('count', operation, choices, () => equals(count(rows()), plain));
      for (const first of isWhole && hints.run ? [true, false] : [])
        propose(`run ${first}`, operation, choices, () => equals(streak(rows(), order, first), plain));
      if (!isShare(number)) continue;
      for (const scope of new Set([0, sign ? selection.filters.length : Math.max(0, selection.filters.length - 1)])) {
        const whole = () => rowsOf(clause, selection.filters.slice(0, scope));
        propose('share of count', operation, [...choices, choice(0.2, 0, `scope ${scope > 0}`)], () =>
          equals(calculate('over', count(rows()), count(whole())), number),
        );
      }
    }
    for (const { field, words } of isWhole ? noun : [])
      propose('distinct', 'rows', [selection, choice(0.4, words)], () =>
        equals(distinct(field, selection.rows), plain),
      );
  }
}

function narrowed(rows: Rows, condition: Parameters<typeof where>[1]): Rows {
  const { records, fields, name } = where(rows.records, condition);
  return { ...rows, records, fields: [...fields, ...rows.fields], name: [rows.name, name].filter(Boolean).join(', ') };
}
