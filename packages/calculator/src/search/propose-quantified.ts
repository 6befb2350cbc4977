import { aggregate } from '../language/amounts.js';
import { allOf, type Condition, hasSign, not, type Rows, where } from '../language/conditions.js';
import type { Measure } from '../language/measures.js';
import { compares, quantifies, together } from '../language/statements.js';
import { maskOf } from '../reading/claim.js';
import { aggregatesFor } from './aggregates.js';
import { bucket, type Choice, type Clause, choice } from './clause.js';
import { signsFor } from './directions.js';
import type { Filter } from './filters.js';
import type { Parts } from './proposals.js';
import { conditionOf, groupsOf, rowsOf } from './selections.js';
import { inTimeOrder } from './time-order.js';

/** Ways to part filters into those that say which records are meant, and those that say something of them. */
function partings(filters: Filter[]): { scope: Filter[]; said: Filter[]; tag: string }[] {
  const fields = [...new Set(filters.map(({ field }) => field))];
  return fields.map((field, place) => ({
    scope: filters.filter((filter) => filter.field !== field),
    said: filters.filter((filter) => filter.field === field),
    tag: `said ${filters.find((filter) => filter.field === field)?.kind} ${place === 0 ? 'first' : ''} ${place === fields.length - 1 ? 'last' : ''}`,
  }));
}

/** The "all" of "all of the northern shops". */
function quantifierOf({ claim }: Clause, [first]: Filter[]): string | undefined {
  const before = first ? claim.tokens.slice(Math.max(0, first.at - 3), first.at) : [];
  return before.findLast(({ lower }) => /^(?:all|every|each|both|only|most|no|none)$/.test(lower))?.lower;
}

/** The first of a series has no change, and is not what "every year" is about. */
function withoutFirst(rows: Rows, { earlier }: Measure): Rows {
  if (!earlier || rows.records.length < 2) return rows;
  const members = new Set(rows.records);
  return { ...rows, records: rows.records.filter((record) => members.has(earlier(record) ?? -1)) };
}

/** "Sales first passed 100 in May": the earliest record that meets a condition. */
export function proposeFirsts({ clause, selections, measures, propose }: Parts): void {
  const { view, first: cue } = clause;
  const time = view.time ?? view.panel?.time;
  if (!cue || !time) return;
  const signs = signsFor(clause, measures.slice(0, 12));
  for (const selection of selections) {
    const dated = selection.filters.filter(({ field }) => field === time);
    const others = selection.filters.filter(({ field }) => field !== time);
    for (const sign of !dated.length ? [] : others.some(({ kind }) => kind !== 'value') ? [undefined] : signs) {
      propose('first', sign?.kind ?? 'rows', [selection, choice(0, cue.bit), ...(sign ? [sign] : [])], () => {
        const { records, name, fields } = where(
          inTimeOrder(view),
          allOf([...others, ...(sign ? [sign] : [])].map(({ condition }) => condition)),
        );
        return quantifies(
          'some',
          { name: `the first with ${name}`, fields, records: records.slice(0, 1) },
          conditionOf(dated),
        );
      });
    }
  }
}

export function proposeQuantified({ clause, selections, measures, propose }: Parts): void {
  const { hints } = clause;
  const signs = signsFor(clause, measures.slice(0, 24));
  function quantify(
    scope: Rows,
    condition: Condition,
    operation: string,
    choices: Choice[],
    listed: Filter[] = [],
  ): void {
    const size = choice(0, 0, `scope ${bucket(scope.records.length, 1, 2, 3)}`);
    // "It has won in 2019 and 2021" needs each of them.
    const state = (how: 'some' | 'all' | 'most') => () =>
      how === 'some' && listed.length > 1 && !clause.negators.length && !/\bor\b/.test(clause.claim.lower)
        ? together(listed.map((each) => quantifies(how, scope, each.condition)))
        : quantifies(how, scope, condition);
    const isSeveral = scope.records.length > 1;
    if (!isSeveral && hints.stepwise && operation.startsWith('step')) return;
    if (!isSeveral || !hints.all || clause.negators.length)
      propose(isSeveral ? 'some' : 'is', operation, [...choices, size], state('some'));
    if (!isSeveral) return;
    if (hints.all || !clause.negators.length)
      propose('all', operation, [...choices, size, choice(hints.all ? 0 : 0.6, 0)], state('all'));
    if (hints.most) propose('most', operation, [...choices, size], state('most'));
  }

  for (const selection of selections) {
    const { filters, rows } = selection;
    for (const { scope, said, tag } of partings(filters)) {
      const choices = [
        selection,
        choice(0.1, 0, tag, `said under ${quantifierOf(clause, said)} scope under ${quantifierOf(clause, scope)}`),
      ];
      // To name a row is not to say anything of it.
      const onlyNames =
        !scope.length && said[0].kind === 'value' && said[0].size <= said.length && clause.view.data.length > 1;
      const missing = said.find(({ size, lacks }) => lacks && !size)?.lacks;
      if (!onlyNames)
        quantify(
          { ...rowsOf(clause, scope), ...(missing && { lacks: missing }) },
          conditionOf(said),
          'rows',
          [...choices, choice(0, 0, `scoped ${scope.length > 0} ${said[0].kind}`)],
          groupsOf(said).length === 1 ? said : [],
        );
      if (hints.only && scope.length)
        propose('only', 'rows', choices, () => quantifies('all', rowsOf(clause, scope), conditionOf(said)));
    }
    for (const sign of rows.records.length || rows.lacks ? signs : []) {
      const inner = withoutFirst(rows, sign.measure);
      quantify(inner, sign.condition, sign.kind, [selection, sign]);
      if (hints.only && filters.length)
        propose('only', sign.kind, [selection, sign], () =>
          quantifies('all', where(clause.view.data, sign.condition), conditionOf(filters)),
        );
      for (const [how, extra] of rows.records.length > 1 && !hints.stepwise
        ? aggregatesFor(clause, rows).slice(0, 1)
        : []) {
        const direction = [1, -1, 0].find((way) => hasSign(sign.measure, way).name === sign.condition.name) as number;
        propose('sign of total', sign.kind, [selection, sign, extra], () =>
          compares(aggregate(how, sign.measure, rows), direction),
        );
      }
    }
    for (const each of measures.filter(({ kind }) => kind === 'field').slice(0, 3))
      if (
        rows.records.length === 1 &&
        (clause.negators.length || /\b(?:zero|nil|free|empty|even|without)\b/.test(clause.claim.lower))
      )
        propose('zero', 'field', [selection, each, choice(0.5, maskOf(clause.negators))], () =>
          quantifies('some', rows, hasSign(each.measure, 0)),
        );
    if (filters.length > 1 && clause.negators.length > 1)
      propose('neither', 'rows', [selection, choice(0.3, maskOf(clause.negators))], () =>
        quantifies('all', rowsOf(clause, []), not(conditionOf(filters))),
      );
  }
}
