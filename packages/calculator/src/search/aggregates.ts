import type { Aggregate } from '../language/amounts.js';
import type { Rows } from '../language/conditions.js';
import { bucket, type Choice, type Clause, choice } from './clause.js';

const SINGLE = [0, 1].map((size): [Aggregate, Choice][] => [['value', choice(0, 0, `rows ${size}`)]]);
const aggregates = new WeakMap<Clause, Record<string, [Aggregate, Choice][]>>();

/** The ways to make one number of a measure's values in some rows. */
export function aggregatesFor(clause: Clause, { records }: Rows): [Aggregate, Choice][] {
  if (records.length <= 1) return SINGLE[records.length];
  const size = records.length === clause.view.data.length ? 'all' : bucket(records.length, 3);
  const known = aggregates.get(clause) ?? {};
  aggregates.set(clause, known);
  known[size] ??= waysOver(clause, size);
  return known[size];
}

function waysOver({ hints, view, superlatives }: Clause, size: string | number): [Aggregate, Choice][] {
  const costs: [Aggregate, number | undefined][] = [
    ['total', hints.total ? 0 : 0.3],
    ['average', hints.average ? 0 : 1],
    ['highest', hints.extreme ? 0.2 : undefined],
    ['lowest', hints.extreme ? 0.2 : undefined],
    ['last', view.time && 0.6],
  ];
  const cueOf = (how: Aggregate) =>
    superlatives.find(
      ({ polarity }) => /est$/.test(how) && (polarity?.scale !== 'size' || polarity.sign > 0 === (how === 'highest')),
    )?.bit ?? 0;
  return costs.flatMap(([how, cost]): [Aggregate, Choice][] =>
    cost === undefined ? [] : [[how, choice(cost, cueOf(how), `${how} of ${size}`)]],
  );
}
