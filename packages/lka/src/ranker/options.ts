import type { Candidate, Part, Readings } from '@adduce/calculator';

/** How a part of a claim can come out. `deferred` leaves it to the encoder. */
export const OUTCOMES = ['supported', 'refuted', 'unknown', 'deferred'] as const;

/** The ranker's weights are a table of this size, which features are hashed into. */
export const WEIGHTS = 2 ** 19;

/** One thing that the ranker can choose for a part of a claim. */
export interface Option {
  /** Its groups of features, as places in `Choices.groups`. */
  groups: number[];
  /** 0 is the whole claim; 1 and 2 are the parts of its first split, and so on. */
  part: number;
  /** A place in `OUTCOMES`; or past them, the number of a split. */
  outcome: number;
  candidate?: Candidate;
}

export interface Choices {
  /** Rows of the weights. Options share most of theirs, so each group is kept and scored once. */
  groups: number[][];
  options: Option[];
}

/** FNV-1a. */
function hash(feature: string): number {
  let value = 0x811c9dc5;
  for (let at = 0; at < feature.length; at++) value = Math.imul(value ^ feature.charCodeAt(at), 0x01000193);
  return (value >>> 2) % WEIGHTS;
}

export const partsOf = ({ whole, splits }: Readings): Part[] => [whole, ...splits.flatMap(({ parts }) => parts)];

/** Each part may be any of its candidates, or unsettled, or beyond the calculator. The whole may also be split. */
export function choicesOf(readings: Readings): Choices {
  const groups: number[][] = [];
  const places = new Map<string[] | string, number>();
  function placeOf(features: string[]): number {
    if (!places.has(features)) {
      const content = features.join();
      if (!places.has(content)) places.set(content, groups.push(features.map(hash)) - 1);
      places.set(features, places.get(content) as number);
    }
    return places.get(features) as number;
  }
  const option = (part: number, outcome: number, features: string[][], candidate?: Candidate): Option => ({
    part,
    outcome,
    candidate,
    groups: features.filter(({ length }) => length).map(placeOf),
  });
  const as = (name: string, features: string[]) => [features.map((each) => `${name} ${each}`)];

  const own = partsOf(readings).flatMap(({ candidates, features }, part) => [
    ...candidates.map((each) => option(part, each.holds === undefined ? 2 : each.holds ? 0 : 1, each.features, each)),
    ...[2, 3].map((outcome) => option(part, outcome, as(OUTCOMES[outcome], [`part ${part > 0}`, ...features]))),
  ]);
  const hints = readings.whole.features.filter((each) => each.startsWith('hint'));
  const splits = readings.splits.map(({ features }, split) =>
    option(0, OUTCOMES.length + split, as('split', [...features, ...hints])),
  );
  return { groups, options: [...own, ...splits] };
}
