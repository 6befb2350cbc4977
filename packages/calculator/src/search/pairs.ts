import type { Period } from '@adduce/text';
import { during, type Rows } from '../language/conditions.js';
import { bucket, type Choice, type Clause, choice } from './clause.js';
import type { Filter } from './filters.js';
import { covers } from './period-filters.js';
import { groupsOf, rowsOf, type Selection } from './selections.js';
import { inTimeOrder } from './time-order.js';

/** Two sets of records to compare. The first is the claim's subject. */
export interface Pair extends Choice {
  filters: Filter[];
  rows: [Rows, Rows];
  own: number;
}

/** What a selection may be compared with: the other of two that it names, an earlier period, or the rest. */
export function pairsFor(clause: Clause, selection: Selection): Pair[] {
  const { filters, words, own, cost, tags } = selection;
  const pair = (rows: [Rows, Rows], extra: Choice): Pair => ({
    filters,
    rows,
    own,
    words,
    cost: cost + extra.cost,
    tags: [...tags.filter((tag) => tag !== 'union'), ...extra.tags],
  });
  const { time, data } = clause.view;
  const pairs: Pair[] = [];
  const before = (filter: Filter) =>
    clause.claim.tokens
      .slice(Math.max(0, filter.at - 2), filter.at)
      .map(({ lower }) => lower)
      .findLast((word) => !/^(?:the|an?|its)$/.test(word));

  const twos = groupsOf(filters).filter((group) => group.length === 2);
  const { pivot } = clause;
  const sides = twos.length
    ? [0, 1].map((side) => filters.filter((filter) => !twos.some((two) => two[1 - side] === filter)))
    : [];
  const halves = [filters.filter(({ at }) => at < pivot), filters.filter(({ at }) => at > pivot)];
  for (const [how, [a, b]] of Object.entries({ sides, halves })) {
    if (!a?.length || !b?.length || (how === 'halves' && twos.length && filters.length === 2)) continue;
    const [first, second] = twos[0] ?? [a[0], b[0]];
    const rows = [rowsOf(clause, a), rowsOf(clause, b)];
    const numbers = first.field === second.field ? rows.map(({ records }) => first.field.numbers[records[0]]) : [];
    const order = `${first.kind} ${Math.sign(numbers[0] - numbers[1])}`;
    const around = `${before(first)} ${before(second)}`;
    const straddles = first.at < pivot && second.at > pivot;
    for (const way of [0, 1])
      pairs.push(
        pair(
          [rows[way], rows[1 - way]],
          choice(
            0.1 * way,
            0,
            `pair ${how}`,
            `pair ${way} ${order} ${straddles}`,
            `pair ${way} around ${around}`,
            `pair ${way} across ${straddles && clause.claim.tokens[pivot].lower}`,
            `pair ${way} from ${[first, second].map(({ at }) => clause.claim.tokens.slice(Math.max(0, at - 3), at).some(({ lower }) => /^(?:from|between)$/.test(lower)))}`,
            `pair ${way} second after ${before(second)}`,
          ),
        ),
      );
  }
  if (twos.length) return pairs;

  const periods = filters.filter(({ kind }) => kind === 'period');
  const dated = periods.find(({ period }) => period?.months) ?? periods[0];
  const others = filters.filter(({ kind, field }) => kind !== 'period' || field !== dated?.field);
  function earlier(own: Filter, period: Period, name: string): Rows {
    const condition = during(own.field, name, 'in', period);
    const rows = rowsOf(clause, [...others, { ...own, condition, period, lacks: undefined, passing: undefined }]);
    return own.field === time && !covers(time, rows.records, period)
      ? { ...rows, lacks: `The table does not have ${name}.` }
      : rows;
  }
  if (dated?.period?.year) {
    const period = { ...dated.period, year: dated.period.year - 1 };

    pairs.push(
      pair(
        [selection.rows, earlier(dated, period, `a year before ${dated.condition.name}`)],
        choice(0.4, 0, 'pair year before', `year before ${Boolean(period.months)} after ${before(dated)}`),
      ),
    );
  }
  const series = inTimeOrder(clause.view);
  const label = clause.view.fields[0];
  const only = (record: number): Rows => ({ name: label.texts[record], records: [record], fields: [label] });
  // "Rose in every quarter" is more than that the last is above the first.
  if (clause.hints.stepwise && !clause.numbers.length) return pairs;
  if (time && selection.rows.records.length === data.length && !filters.length && series.length > 1) {
    const [last, previous] = [only(series[series.length - 1]), only(series[series.length - 2])];
    pairs.push(
      pair([last, only(series[0])], choice(0.4, 0, 'pair last first')),
      pair([last, previous], choice(0.5, 0, 'pair last previous')),
    );
  }
  const { records } = selection.rows;
  if (time && filters.length && records.length) {
    const chosen = new Set(records);
    const inOrder = series.filter((record) => chosen.has(record));
    const [first, last] = [inOrder[0], inOrder[inOrder.length - 1]];
    if (records.length > 1)
      pairs.push(pair([only(last), only(first)], choice(0.5, 0, 'pair ends', `ends ${filters[0].kind}`)));
    else if (last !== series.at(-1))
      pairs.push(
        pair(
          [only(series[series.length - 1]), only(last)],
          choice(0.6, 0, 'pair latest', `latest after ${before(filters[0])}`),
        ),
      );
  }
  const months = dated?.period?.months;
  if (dated && months && !dated.period?.days && records.length && !clause.hints.yearly) {
    // "Up on the quarter before", of a series of months or of a list of sales.
    const length = months[1] - months[0] + 1;
    const back = (month: number) => ((month - length + 11) % 12) + 1;
    const year = dated.period?.year && dated.period.year - Number(months[0] <= length);
    const period: Period = { year, months: [back(months[0]), back(months[1])] };

    pairs.push(
      pair(
        [selection.rows, earlier(dated, period, `the period before ${dated.condition.name}`)],
        choice(0.5, 0, 'pair period before'),
      ),
    );
  }
  if (
    filters.length &&
    records.length &&
    /\b(?:others?|rest|remain\w*|combined|together|the average|average\.?$|else\w*|without|non)(?!\w)/.test(
      clause.claim.lower,
    )
  ) {
    const members = new Set(records);
    const rest = { name: 'the others', records: data.filter((record) => !members.has(record)), fields: [] };
    pairs.push(pair([selection.rows, rest], choice(0.8, 0, 'pair rest', `rest ${bucket(rest.records.length, 2)}`)));
  }
  return pairs;
}
