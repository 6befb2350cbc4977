import { allOf, anyOf, type Condition, type Rows, where } from '../language/conditions.js';
import { type Choice, type Clause, choice } from './clause.js';
import type { Filter } from './filters.js';

/** Filters that use different words, and the records that they leave. */
export interface Selection extends Choice {
  filters: Filter[];
  own: number;
  rows: Rows;
}

const BEAM = 14;
const ALTERNATIVES = ['value', 'period', 'equal'];

/** Filters of one kind on one field name alternatives: "Oslo and Riga" is either. A year and its own month are not. */
export function groupsOf(filters: Filter[]): Filter[][] {
  const groups: Filter[][] = [];
  const areAlternatives = (a: Filter, b: Filter) =>
    a.field === b.field &&
    a.kind === b.kind &&
    ALTERNATIVES.includes(a.kind) &&
    (!a.period?.months === !b.period?.months || a.period?.year !== b.period?.year);
  for (const filter of filters)
    groups.find(([first]) => areAlternatives(first, filter))?.push(filter) ?? groups.push([filter]);
  return groups;
}

export const conditionOf = (filters: Filter[]): Condition =>
  allOf(groupsOf(filters).map((group) => anyOf(group.map(({ condition }) => condition))));

/** A total is among the records only where the filters name it, and nothing else. */
export function rowsOf({ view }: Clause, filters: Filter[]): Rows {
  const condition = conditionOf(filters);
  // Those that pass one filter are fewer to test, unless it is one of several alternatives.
  const lists = groupsOf(filters).flatMap((group) =>
    group.length === 1 && group[0].passing ? [group[0].passing] : [],
  );
  const fewest = lists.reduce((a, b) => (b.length < a.length ? b : a), view.data);
  const rows =
    filters.length > lists.length || filters.length > 1
      ? where(fewest, condition)
      : { name: condition.name, fields: condition.fields, records: fewest };
  const isNamed = !rows.records.length && filters.some(({ kind }) => kind === 'value');
  return { ...(isNamed ? where(view.totals, condition) : rows), lacks: filters.find(({ lacks }) => lacks)?.lacks };
}

/** The likeliest ways to combine a clause's filters. They include those that leave a number free to be the result. */
export function selectionsFor(clause: Clause, filters: Filter[]): Selection[] {
  const numbers = clause.numbers.reduce((mask, { words }) => mask | words, 0);
  const gain = ({ words, cost }: Choice) =>
    clause.worth(words & ~numbers) + 0.25 * clause.worth(words & numbers) - cost;
  let beam = [{ filters: [] as Filter[], own: 0, words: 0, cost: 0, tags: [] }];
  for (const filter of filters.toSorted((a, b) => gain(b) - gain(a)).slice(0, 24)) {
    const longer = beam
      .filter(({ own }) => !(own & filter.own))
      .map((each) => ({
        ...each,
        filters: [...each.filters, filter],
        own: each.own | filter.own,
        words: each.words | filter.words,
        cost: each.cost + filter.cost,
      }));
    const all = [...beam, ...longer].sort((a, b) => gain(b) - gain(a));
    const withoutNumbers = all.filter((each) =>
      each.filters.every(({ kind }) => kind !== 'equal' && kind !== 'threshold'),
    );
    beam = [...new Set([...all.slice(0, BEAM / 2), ...withoutNumbers.slice(0, BEAM / 2)])];
  }
  const totals = clause.view.totals.slice(-1).map(
    (record): Selection => ({
      ...choice(0.3, 0, 'total row'),
      filters: [],
      own: 0,
      rows: { name: 'the total', records: [record], fields: [] },
    }),
  );
  const chosen = beam.map((each) => {
    const filters = each.filters.toSorted((a, b) => a.at - b.at);
    const isUnion = groupsOf(filters).length < filters.length;
    return {
      ...each,
      filters,
      rows: rowsOf(clause, filters),
      tags: [...filters.flatMap(({ tags }) => tags), ...(isUnion ? ['union'] : [])],
    };
  });
  return [...chosen, ...totals];
}
