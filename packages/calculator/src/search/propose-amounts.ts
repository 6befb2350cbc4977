import { type Aggregate, type Amount, aggregate, amountOver, calculate, count } from '../language/amounts.js';
import { type Rows, ranks, where } from '../language/conditions.js';
import { isDate, PERCENT, TIMES } from '../language/measures.js';
import { equals } from '../language/statements.js';
import { maskOf, type NumberMention } from '../reading/claim.js';
import { aggregatesFor } from './aggregates.js';
import { type Choice, type Clause, choice, cueFor } from './clause.js';
import { extremesFor } from './directions.js';
import type { MeasureChoice } from './measures.js';
import { sideOf } from './number-filters.js';
import type { Parts } from './proposals.js';
import { rowsOf } from './selections.js';

const MOST_MEASURES = { single: 50, paired: 10, shared: 5 };

export const isShare = ({ unit }: NumberMention) => unit === PERCENT || unit === TIMES;

/** How a claim's unsigned number is signed: "fell by 5" is -5, and "differ by 5" is either. */
function signOf(
  clause: Clause,
  each: MeasureChoice,
  number: NumberMention,
  isSigned: boolean,
  isChange = false,
): [number, Choice] {
  const { measure, links } = each;
  const unit = `unit ${number.unit ? number.unit === measure.unit : 'none'} ${Boolean(measure.unit)}`;
  const place = [unit, `number ${sideOf(links[0], number.at)}`];
  if (number.value < 0) return [measure.isSize ? -1 : 1, choice(0, 0, ...place, 'negative')];
  if (!isSigned) return [1, choice(0, 0, ...place)];
  const { cue, direction } = cueFor(clause, measure, number.at);
  // "The change was 5" has its sign, and "they differ by 5" has none.
  const isCue =
    cue &&
    (each.kind === 'field' || !(cue.bit & clause.naming)) &&
    (cue.polarity?.scale !== 'time' || measure.unit?.dimension === 'time' || measure.fields[0].type === 'date');
  if (!isCue) {
    const isSignGiven =
      !measure.isSize && (/\bchange/.test(clause.claim.lower) || (each.kind === 'field' && !isChange));
    return [isSignGiven ? 1 : 0, choice(0, 0, ...place, `no cue ${isSignGiven}`)];
  }
  return [direction, choice(0, cue?.bit ?? 0, ...place, `signed ${each.kind} ${cue?.polarity?.scale}`)];
}

/** "The three largest", or "the top three". */
function leadersOf({ numbers, claim }: Clause, result: NumberMention) {
  for (const { at, value, words, unit, form } of numbers.filter((number) => number !== result)) {
    const cue = [claim.tokens[at + 1], claim.tokens[at - 1]].find(
      (token) => token?.polarity && /est$|^(?:top|bottom|most|leading)$/.test(token.lower),
    );
    if (cue?.polarity && !unit && form !== 'ordinal' && Number.isInteger(value) && value > 1)
      return { ...choice(0, words | cue.bit, 'leaders'), size: value, direction: cue.polarity.sign };
  }
  return undefined;
}

export function proposeAmounts({ clause, selections, pairs, measures, propose }: Parts, number: NumberMention): void {
  const usable = measures.filter(
    ({ measure, kind }) =>
      !isDate(measure) &&
      (kind === 'field' || number.form !== 'ordinal') &&
      (kind === 'field' ||
        isShare(number) === [PERCENT, TIMES].includes(measure.unit as never) ||
        kind === 'over' ||
        measure.fields[0].unit === PERCENT),
  );

  const leaders = leadersOf(clause, number);
  const tops = extremesFor(clause, measures.slice(0, 6));
  for (const [rank, each] of usable.slice(0, MOST_MEASURES.single).entries()) {
    const [sign, signing] = signOf(clause, each, number, each.isSigned);
    const state = (amount: Amount) => equals(amount, number, sign);
    for (const selection of selections) {
      for (const [how, extra] of aggregatesFor(clause, selection.rows))
        propose(how, each.kind, [each, selection, extra, signing], () =>
          state(aggregate(how, each.measure, selection.rows)),
        );
      if (each.kind !== 'field' || rank > 2 * MOST_MEASURES.shared) continue;
      // In accounts, a year's average balance is the mean of those at its start and its end.
      for (const { rows } of clause.hints.average && selection.rows.records.length === 1
        ? pairs.filter((pair) => pair.rows[0] === selection.rows).slice(0, 1)
        : []) {
        const both = {
          ...rows[0],
          name: `${rows[0].name} and ${rows[1].name}`,
          records: rows.flatMap(({ records }) => records),
          lacks: rows[1].lacks,
        };
        propose('average of ends', 'field', [each, selection, signing, choice(0.5, 0)], () =>
          state(aggregate('average', each.measure, both)),
        );
      }

      const total = (rows: Rows) => amountOver('total', each.measure, rows);
      if (leaders && selection.rows.records.length > leaders.size) {
        const top = () =>
          where(
            selection.rows.records,
            ranks(each.measure, selection.rows.records, leaders.direction, leaders.size, true),
          );
        for (const how of ['total', 'average'] as const)
          propose(how, 'leaders', [each, selection, leaders], () => state(aggregate(how, each.measure, top())));
        if (isShare(number))
          propose('share', 'leaders share', [each, selection, leaders], () =>
            equals(calculate('over', total(top()), total(selection.rows)), number),
          );
      }
      for (const left of isShare(number) ? selection.filters : []) {
        const whole = () =>
          rowsOf(
            clause,
            selection.filters.filter(({ field }) => field !== left.field),
          );
        propose('share', 'share', [each, selection, choice(0.3, 0, `share of ${left.kind}`)], () =>
          equals(calculate('over', total(selection.rows), total(whole())), number),
        );
      }
      if (selection.rows.records.length < 2) continue;
      const end = (how: Aggregate) => aggregate(how, each.measure, selection.rows);
      propose('spread', 'spread', [each, selection, choice(0.9, maskOf(clause.superlatives))], () =>
        equals(calculate('minus', end('highest'), end('lowest')), number),
      );
      for (const top of tops.filter(({ measure }) => measure !== each.measure)) {
        const rows = () => where(selection.rows.records, top.among(selection.rows.records));
        propose('value of top', 'field', [each, selection, top, signing, choice(0.3, 0)], () =>
          state(aggregate('value', each.measure, rows())),
        );
      }
    }
  }
}

export function proposeComparisons({ clause, pairs, measures, propose }: Parts, number: NumberMention): void {
  const usable = measures.filter(({ kind }) => !kind.startsWith('step') && kind !== 'growth');
  for (const operator of isShare(number) ? (['growth', 'over', 'minus'] as const) : (['minus'] as const)) {
    for (const pair of pairs) {
      const [a, b] = pair.rows;
      if (a.records.length + b.records.length > 2 && (!number.unit || isShare(number)))
        propose('pair count', `pair ${operator}`, [pair, choice(0.8, 0)], () =>
          equals(
            calculate(operator, count(a), count(b)),
            number,
            operator === 'over'
              ? 1
              : (clause.cues.find(({ polarity }) => polarity?.scale === 'size')?.polarity?.sign ?? 0),
          ),
        );
      for (const each of usable.slice(0, MOST_MEASURES.paired)) {
        if (isDate(each.measure) && operator !== 'minus') continue;
        const [sign, signing] =
          operator === 'over' ? [0, signOf(clause, each, number, false)[1]] : signOf(clause, each, number, true, true);
        for (const [how, extra] of aggregatesFor(clause, a.records.length > b.records.length ? a : b)) {
          const amount = (rows: Rows) => amountOver(how, each.measure, rows);
          propose(`pair ${how}`, `pair ${operator} ${each.kind}`, [each, pair, extra, signing], () =>
            equals(
              calculate(operator, amount(a), amount(b)),
              number,
              each.measure.isSize && number.value < 0 ? 0 : sign,
            ),
          );
        }
      }
    }
  }
}
