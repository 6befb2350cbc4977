import type { Field } from '@adduce/tables';
import type { Period } from '@adduce/text';
import { type Condition, has, isOneOf, not, remembered } from '../language/conditions.js';
import { sizeOf } from '../reading/claim.js';
import { EXCLUDERS } from '../reading/lexicon.js';
import { bucket, type Choice, type Clause } from './clause.js';
import type { MeasureChoice } from './measures.js';
import { numberFilters } from './number-filters.js';
import { periodFilters, stretchFilters } from './period-filters.js';

/** A condition that some of a claim's words state. */
export interface Filter extends Choice {
  condition: Condition;
  kind: 'value' | 'period' | 'span' | 'equal' | 'threshold' | 'flag' | 'negated';
  field: Field;
  at: number;
  /** The words that no other filter may use too. The name of its field is not among them. */
  own: number;
  /** How many records pass it. */
  size: number;
  /** The data records that do. */
  passing?: number[];
  period?: Period;
  lacks?: string;
}

export type Draft = Omit<Filter, 'size' | 'words'>;

const NEGATOR_REACH = 4;

export function filtersFor(clause: Clause, measures: MeasureChoice[]): Filter[] {
  const { view, fields, words } = clause;

  const drafts = [
    ...valueFilters(clause),
    ...periodFilters(clause),
    ...stretchFilters(clause),
    ...numberFilters(clause, measures),
    ...flagFilters(clause),
  ];
  const isExcluded = ({ at }: Draft) => EXCLUDERS.test(clause.claim.lower.slice(0, clause.claim.tokens[at].start));
  return [
    ...drafts.filter((draft) => !isExcluded(draft)),
    ...drafts.flatMap((draft) => negated(clause, draft)),
  ].flatMap((draft) => {
    const link = fields[view.fields.indexOf(draft.field)];
    const isBorrowed = !(draft.own & words);
    if (isBorrowed && draft.kind !== 'value' && draft.kind !== 'period' && draft.kind !== 'span') return [];
    const condition = remembered(draft.condition, draft.field.texts.length);
    const passing = view.data.filter(condition.test);
    const size = passing.length + view.totals.filter(condition.test).length;
    const near = link.at === undefined ? 'unnamed' : bucket(Math.abs(link.at - draft.at), 2, 4, 7);
    const tags = [
      ...draft.tags,
      `${draft.kind} field ${near} ${bucket(link.score, 0.45, 0.95)}`,
      `${draft.kind} rows ${bucket(size, 1, 2, view.data.length)}`,
    ];
    if (isBorrowed) tags.push(`borrowed ${draft.kind} ${draft.at < clause.tokens[0].at}`);
    return {
      ...draft,
      condition,
      passing,
      size,
      tags,
      words: draft.own | link.words,
      cost: draft.cost + (isBorrowed ? -0.15 : 0),
    };
  });
}

function valueFilters({ values }: Clause): Draft[] {
  return values.map(({ field, texts, words, at, score, how }) => ({
    kind: 'value',
    condition: isOneOf(field, texts),
    field,
    at,
    own: words,
    cost: score < 0.5 ? 0.3 : 0.2 * (1 - score),
    tags: [
      `value ${bucket(score, 0.3, 0.5, 0.7, 1)} ${Math.min(3, sizeOf(words))} ${texts.size > 1}`,
      `value ${how} ${field.type}`,
      `value rival ${values.some((other) => other.words & words && other.score > score)}`,
    ],
  }));
}

function flagFilters({ fields, view, claim, negators }: Clause): Draft[] {
  return fields.flatMap(({ field, words, at, score }) => {
    const isSometimes = field.type === 'flag' || view.data.some((record) => has(field).test(record) === false);
    if (at === undefined || !isSometimes || score < 0.3) return [];
    const own = words & ~claim.periods.reduce((mask, period) => mask | period.words, 0);
    return {
      kind: 'flag' as const,
      condition: has(field),
      field,
      at,
      own,
      cost: field.type === 'flag' ? 0 : 0.7,
      tags: [`flag ${field.type} ${bucket(score, 0.6, 0.95)} ${negators.length}`],
    };
  });
}

/** A filter that follows "not" or "except". Otherwise the "not" is left to negate the whole statement. */
function negated({ claim, negators }: Clause, draft: Draft): Draft[] {
  const reach = draft.period ? 2 : NEGATOR_REACH + (draft.kind === 'threshold' ? 2 : 0);
  const negator = negators.findLast(
    ({ at, lower }) => !/^(?:none|nobody|neither)$/.test(lower) && at < draft.at && draft.at - at <= reach,
  );
  const excluder = EXCLUDERS.exec(claim.lower.slice(0, claim.tokens[draft.at].start));
  if (!negator && !excluder) return [];
  const tag = excluder
    ? 'excluded'
    : `negated ${draft.kind} by ${negator?.lower} ${Math.min(3, draft.at - (negator?.at ?? 0))}`;
  const own = draft.own | (excluder ? 0 : (negator?.bit ?? 0));
  return [
    {
      ...draft,
      kind: 'negated',
      condition: not(draft.condition),
      own,
      tags: [...draft.tags, tag],
      cost: draft.cost - (excluder ? 0.3 : 0),
      lacks: undefined,
    },
  ];
}
