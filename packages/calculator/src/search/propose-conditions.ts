import type { Field } from '@adduce/tables';
import { aggregate, count } from '../language/amounts.js';
import { allOf, type Condition, hasSign, not, type Rows, ranks, where } from '../language/conditions.js';
import { grouped, isDate, type Measure } from '../language/measures.js';
import { compares, isAbsent, quantifies, together } from '../language/statements.js';
import { maskOf, type Token } from '../reading/claim.js';
import { directionOf } from '../reading/lexicon.js';
import { bucket, type Choice, type Clause, choice, cueFor, inTimeOrder } from './clause.js';
import type { Filter } from './filters.js';
import type { MeasureChoice } from './measures.js';
import type { Parts } from './proposals.js';
import { aggregatesFor } from './propose-numbers.js';
import { conditionOf, groupsOf, rowsOf } from './selections.js';

const SUPERLATIVE =
  /est$|^(?:most|least|worst|top\w*|peak\w*|max\w*|min\w*|bottom\w*|first|last|final|lead\w*|led|high|low)$/;

/** The direction that the clause's words give, and the other, which the ranker may know better. */
function directionsFor(each: MeasureChoice, cue: Token | undefined, expected: number, use: string): [number, Choice][] {
  return [1, -1].map((direction) => {
    const fit = direction * expected;
    const scale = `${cue?.polarity?.scale} ${isDate(each.measure)}`;
    const tags = [
      `${use} ${fit} ${scale}`,
      `${use} ${cue?.lower} ${direction}`,
      ...each.links[0].keys.map((key) => `direction ${fit} ${cue?.polarity?.scale} ${key}`),
    ];
    return [
      direction,
      choice(fit > 0 ? 0 : fit ? (cue?.polarity?.scale === 'size' ? 1 : 0.4) : 0.6, cue?.bit ?? 0, ...tags),
    ];
  });
}

/** A date is later or older than another, but not more or better. */
const suits = ({ measure, links }: MeasureChoice, cue?: Token) =>
  !isDate(measure) ||
  !/size|merit/.test(cue?.polarity?.scale ?? '') ||
  (/^(?:long|more|most|ahead)/.test(cue?.lower ?? '') && links[0].score > 0.5);

/** "Doubled" says more than which way. */
const isFigure = ({ numbers }: Clause, cue?: Token) => numbers.some(({ words }) => words & (cue?.bit ?? 0));

const merged = (each: MeasureChoice, extra: Choice): MeasureChoice => ({
  ...each,
  words: each.words | extra.words,
  cost: each.cost + extra.cost,
  tags: [...each.tags, ...extra.tags],
});

/** Conditions that a change or a difference is up, down or nothing. Both orders of a difference are among the measures. */
export function signsFor(clause: Clause, measures: MeasureChoice[]): (MeasureChoice & { condition: Condition })[] {
  const pivot = clause.tokens.find(({ lower }) => lower === 'than')?.at;
  return measures.flatMap((each) => {
    if (
      !each.isSigned ||
      each.kind.endsWith('growth') ||
      !(clause.cues.length || clause.hints.same || clause.hints.all || pivot)
    )
      return [];
    const { cue, direction } = cueFor(clause, each.measure, pivot);
    if (isFigure(clause, cue)) return [];
    const ways = directionsFor(each, cue, direction, `sign ${each.kind}`).filter(
      ([way]) =>
        way === (direction || 1) ||
        (each.kind !== 'minus' && (cue?.polarity?.scale !== 'size' || each.kind === 'field')),
    );
    if (clause.hints.same || (clause.hints.all && !cue && each.kind === 'minus'))
      ways.push([0, choice(0.3, 0, `sign same ${clause.hints.same}`)]);
    return ways.map(([sign, extra]) => ({ ...merged(each, extra), condition: hasSign(each.measure, sign) }));
  });
}

interface Extreme extends MeasureChoice {
  cue?: Token;
  among(records: number[], measure?: Measure): Condition;
}

export function extremesFor(clause: Clause, measures: MeasureChoice[]): Extreme[] {
  const ordinals = clause.numbers.filter(({ form, value }) => form === 'ordinal' && value > 1);
  const found = clause.tokens.filter(
    ({ lower, bit }) =>
      SUPERLATIVE.test(lower) &&
      (/est$/.test(lower) || !(bit & clause.naming)) &&
      !clause.claim.periods.some(({ words }) => words & bit),
  );
  const cues = found.length
    ? found.slice(0, 2)
    : ordinals.length || clause.tokens.some(({ lower }) => /^(?:any|other)$/.test(lower))
      ? [clause.cues[0]]
      : [];
  return cues.flatMap((cue) => {
    const ordinal = ordinals.find(({ at }) => !cue || (cue.at - at <= 3 && at - cue.at <= 2));
    const numbered = clause.numbers.find(({ at }) => at === cue?.at)?.words ?? 0;
    return measures
      .filter((each) => suits(each, cue))
      .flatMap((each) => {
        const expected = cue?.polarity ? directionOf(cue.polarity, each.measure.name, isDate(each.measure)) : 0;
        const { at } = each.links[0];
        const near = `top field ${at === undefined || !cue ? 'nowhere' : bucket(at - cue.at, -3, 0, 1, 3, 5)}`;
        const kinds = [
          `top ${cue?.lower} of ${isDate(each.measure) ? 'date' : each.kind}`,
          ...each.links[0].keys.map((key) => `${cue?.key} names ${key}`),
        ];
        return directionsFor(each, cue, expected, 'top').map(([direction, extra]) => ({
          ...merged(each, {
            ...extra,
            words: extra.words | numbered | (ordinal?.words ?? 0),
            tags: [...extra.tags, near, ...kinds],
          }),
          cue,
          among: (records: number[], measure = each.measure) => ranks(measure, records, direction, ordinal?.value),
        }));
      });
  });
}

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

/** Readings with no number as their result. */
export function proposeConditions(parts: Parts): void {
  proposeQuantified(parts);
  proposeExtremes(parts);
  proposeOrders(parts);
  proposeAbsent(parts);
  proposeFirsts(parts);
}

/** "Sales first passed 100 in May": the earliest record that meets a condition. */
function proposeFirsts({ clause, selections, measures, propose }: Parts): void {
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

function proposeQuantified({ clause, selections, measures, propose }: Parts): void {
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

const SAMPLED = 1000;
const repeats = ({ texts }: Field) => new Set(texts.slice(0, SAMPLED)).size < Math.min(SAMPLED, texts.length);

function proposeExtremes({ clause, selections, measures, propose }: Parts): void {
  const fields = measures.filter(({ kind }) => kind === 'field');
  // A superlative of something worked out needs a word for the working, or a name for each field.
  const isMeant = ({ links, kind, measure }: MeasureChoice) =>
    kind.startsWith('step')
      ? clause.cues.length > 1 || clause.hints.change
      : clause.cues.length > 1 ||
        (clause.hints.per && kind === 'over') ||
        measure.fields[0].type === 'date' ||
        links.every(({ score }) => score > 0.2);
  const extremes = extremesFor(clause, [
    ...fields,
    ...measures.filter((each) => each.kind !== 'field' && isMeant(each)).slice(0, 14),
  ]);
  for (const selection of extremes.length ? selections : []) {
    const { filters } = selection;
    // "The oldest shop sold the least."
    const plain = selection.rows.records.length > 1 ? extremes.filter(({ kind }) => kind === 'field') : [];
    for (const first of plain)
      for (const second of plain.filter(
        ({ cue, measure }) => (cue?.at ?? 0) > (first.cue?.at ?? 0) && measure !== first.measure,
      )) {
        const { records } = selection.rows;
        propose('top is top', 'field', [selection, first, second], () =>
          quantifies('some', where(records, first.among(records)), second.among(records)),
        );
      }
    const broad = filters.filter(({ size }) => size > 1);
    const scopes = [
      [],
      broad,
      ...(broad.length === filters.length ? broad.map((one) => broad.filter((other) => other !== one)) : []),
    ];
    for (const scope of new Map(scopes.map((each) => [each.map(({ own }) => own).join(), each])).values()) {
      const said = filters.filter((filter) => !scope.includes(filter));
      if (!said.length || said.every(({ size }) => size >= clause.view.data.length)) continue;
      const shape = choice(
        0,
        0,
        `top among ${scope.map(({ kind }) => kind)} said ${bucket(Math.min(...said.map(({ size }) => size)), 1, 2)}`,
        `top said ${said[0].kind} ${filters.indexOf(said[0])} of ${filters.length}`,
        `top said after ${clause.claim.tokens[said[0].at - 1]?.lower}`,
        ...scope.map(({ at }) => `top scope after ${clause.claim.tokens[at - 1]?.lower}`),
      );
      const among = rowsOf(clause, scope);
      const state = (records: number[], top: Condition, lacks?: string) =>
        quantifies('some', { ...where(records, top), lacks }, conditionOf(said));
      for (const top of extremes) {
        propose('top', top.kind, [selection, top, shape], () =>
          state(
            among.records,
            top.among(among.records),
            among.lacks ?? said.find(({ size, lacks }) => lacks && !size)?.lacks,
          ),
        );
        if (said.length > 1 || said[0].kind !== 'value' || said[0].size < 1 || top.kind !== 'field') continue;
        const { field } = said[0];
        if (!repeats(field)) continue;
        for (const measure of top.links[0] === fields[0].links[0] ? [top.measure, undefined] : [top.measure]) {
          propose(
            'top group',
            measure ? 'field' : 'rows',
            [
              selection,
              measure ? top : choice(0.4, 0, ...top.tags.filter((tag) => tag.startsWith('top '))),
              shape,
              choice(
                0.3,
                0,
                `group of ${bucket(said[0].size, 2)} ${bucket(clause.fields.find((link) => link.field === field)?.score ?? 0, 0.5)}`,
              ),
            ],
            () => {
              const totals = grouped(field, among.records, measure, clause.hints.average);
              return state(totals.firsts, top.among(totals.firsts, totals));
            },
          );
        }
      }
    }
  }
}

function proposeOrders({ clause, pairs, measures, propose }: Parts): void {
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
          const amount = (rows: Rows) => aggregate(rows.records.length === 1 ? 'value' : how, each.measure, rows);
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
        test: (record: number) => texts.has(field.texts[record]),
      };
      propose('same text', 'rows', [pair, choice(0.2, words)], () => quantifies('some', a, condition));
    }
  }
}

/** "Lisbon is in Spain" is false of a table that has no Spain, if it gives Lisbon's country. */
function proposeAbsent({ clause, selections, propose }: Parts): void {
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
