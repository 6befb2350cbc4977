import { isMultiple } from '../language/agree.js';
import { type Aggregate, type Amount, aggregate, amountOver, calculate } from '../language/amounts.js';
import { isDate, type Measure, PERCENT, TIMES } from '../language/measures.js';
import { compares, equals, together } from '../language/statements.js';
import { maskOf, type NumberMention } from '../reading/claim.js';
import { aggregatesFor } from './aggregates.js';
import { type Choice, choice, cueFor } from './clause.js';
import type { MeasureChoice } from './measures.js';
import type { Parts } from './proposals.js';

const MOST_MEASURES = 4;

/** Readings of "rose from 4 to 5" and "up 25% at 5": two or three numbers that describe one change. */
export function proposeMoves({ clause, measures, selections, pairs, propose }: Parts): void {
  const numbers = clause.numbers.filter(({ isDoubtful, form }) => !isDoubtful && form !== 'ordinal');
  const after = (pattern: RegExp) => numbers.find(({ start }) => pattern.test(clause.claim.lower.slice(0, start)));
  const from = after(/\b(?:from|between|against|versus|vs\.?|compared (?:with|to))(?: just| only)? $/);
  const to =
    after(/(?<!compared )\b(?:to|at|reach\w*|hit\w*)(?: just| only)? $/) ??
    numbers.find((each) => each !== from && (from || each.unit !== PERCENT));
  const change = numbers.find((each) => each !== from && each !== to);
  const stated = [to, from, change].filter((each) => each !== undefined);
  if (stated.length < 2 || !to || !(from || clause.cues.length)) return;
  const words = stated.reduce((mask, each) => mask | each.words, 0);
  const isFree = ({ own }: { own: number }) => !(own & words);
  const roles = `move ${Boolean(from)} ${Boolean(change)}`;

  function move(each: MeasureChoice, operation: string, choices: Choice[], ends: () => [Amount, Amount]): void {
    const { cue, direction } = cueFor(clause, each.measure, (change ?? to)?.at);
    propose(
      'move',
      operation,
      [each, ...choices, choice(0, words | (cue?.bit ?? 0), `${roles} ${Boolean(cue)}`)],
      () => {
        const [now, before] = ends();
        return together([
          equals(now, to as NumberMention),
          ...(from ? [equals(before, from)] : []),
          ...(change ? [changed(now, before, change, direction)] : direction ? [compares(now, direction, before)] : []),
        ]);
      },
    );
  }

  for (const each of measures
    .filter(({ kind, measure }) => (kind === 'field' || kind === 'over') && !isDate(measure))
    .slice(0, MOST_MEASURES)) {
    for (const pair of pairs.filter(isFree))
      for (const [how, extra] of aggregatesFor(clause, pair.rows[0]).slice(0, 2))
        move(each, `pair ${how}`, [pair, extra], () => [
          amountOver(how, each.measure, pair.rows[0]),
          amountOver(how, each.measure, pair.rows[1]),
        ]);
    for (const selection of from && !change ? selections.filter(isFree) : []) {
      const end = (how: Aggregate, number: NumberMention) =>
        equals(aggregate(how, each.measure, selection.rows), number);
      const [low, high] = stated.toSorted((a, b) => a.value - b.value);
      if (selection.rows.records.length > 2)
        propose('range', each.kind, [each, selection, choice(0.2, words | maskOf(clause.superlatives))], () =>
          together([end('lowest', low), end('highest', high)]),
        );
    }
  }
  for (const each of measures.filter(({ kind }) => kind.endsWith('minus')).slice(0, 2 * MOST_MEASURES)) {
    const [now, before] = each.ends as [Measure, Measure];
    for (const selection of selections.filter(isFree))
      move(each, each.kind, [selection, aggregatesFor(clause, selection.rows)[0][1]], () => [
        amountOver('total', now, selection.rows),
        amountOver('total', before, selection.rows),
      ]);
  }
}

function changed(now: Amount, before: Amount, number: NumberMention, direction: number) {
  if (isMultiple(number)) return equals(calculate('over', now, before), number);
  const isRelative = number.unit === PERCENT || number.unit === TIMES;
  return equals(calculate(isRelative ? 'growth' : 'minus', now, before), number, direction);
}
