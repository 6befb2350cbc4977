import type { Candidate, Part, Readings } from '@adduce/calculator';
import type { Labelled } from '@adduce/trainer';
import { VERDICTS } from '@adduce/verdict';
import { choicesOf, type Option, partsOf } from './options.js';

/** Lists, one after another, and the length of each. */
export interface Ragged {
  values: Int32Array;
  lengths: Int16Array;
}

/** Searching is most of the work, so an example keeps its choices, packed, and nothing else of its readings. */
export interface RankerExample extends Labelled {
  groups: Ragged;
  members: Ragged;
  parts: Int8Array;
  outcomes: Int8Array;
  /** What each of `OUTCOMES` earns. */
  credit: number[];
}

export interface Lesson extends Labelled {
  /** The chance that the encoder gets such a claim right, which is what deferring to it earns. */
  fallback: number;
}

const NO_OUTCOME = -1;
/** Where a set has no `unknown`, a claim that is called so is not known to be called wrongly. */
const UNLABELLED = 0.6;

const ragged = (lists: number[][]): Ragged => ({
  values: new Int32Array(lists.flat()),
  lengths: new Int16Array(lists.map(({ length }) => length)),
});

export function rankerExample(
  readings: Readings,
  { label, set, fallback }: Lesson,
  isWrong?: (option: Option) => boolean,
): RankerExample {
  const { groups, options } = choicesOf(readings);
  const earned = VERDICTS.map((verdict) =>
    verdict === label ? 1 : set && !set.labels.includes(verdict) ? UNLABELLED * fallback : 0,
  );
  return {
    label,
    set,
    groups: ragged(groups),
    members: ragged(options.map((option) => option.groups)),
    parts: new Int8Array(options.map(({ part }) => part)),
    outcomes: new Int8Array(options.map((option) => (isWrong?.(option) ? NO_OUTCOME : option.outcome))),
    credit: [...earned, fallback],
  };
}

/**
 * Examples for a true claim and a false one that differ in a word or a number. They have one reading, which must hold for
 * the first and fail for the second, so any other is wrong even where it gives the right verdict. `isMeant` narrows that,
 * where the true claim's expression is known.
 */
export function twinExamples(
  twins: [Readings, Readings],
  fallback: number,
  isMeant: (candidate: Candidate) => boolean = () => true,
): RankerExample[] {
  const [truths, falsehoods] = twins.map(partsOf);
  const right = truths.map(({ text, candidates }, at) => {
    const twin: Part | undefined = falsehoods[at];
    // One part of a claim may be the same in both.
    const expected = text === twin?.text && at > 0;
    const shared = new Set(twin?.candidates.flatMap(({ holds, outline }) => (holds === expected ? outline : [])));
    return new Set(
      candidates.flatMap((each) => (each.holds && shared.has(each.outline) && isMeant(each) ? each.outline : [])),
    );
  });
  const isWrong = ({ candidate, part }: Option) => Boolean(candidate && !right[part]?.has(candidate.outline));
  return twins.map((readings, at) => rankerExample(readings, { label: VERDICTS[at], fallback }, isWrong));
}
