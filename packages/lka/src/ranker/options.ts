import type { Candidate, Part, Readings } from '@adduce/calculator';

/** How a part of a claim can come out. `deferred` leaves it to the encoder. */
export const OUTCOMES = ['supported', 'refuted', 'unknown', 'deferred'] as const;

/** The ranker's weights are a table of this size, which features are hashed into. */
export const WEIGHTS = 2 ** 19;

/** One thing that the ranker can choose for a part of a claim. */
export interface Option {
  /** Rows of the weights, none of them 0. */
  features: Int32Array;
  /** 0 is the whole claim; 1 and 2 are the parts of its first split, and so on. */
  part: number;
  /** A place in `OUTCOMES`; or past them, the number of a split. */
  outcome: number;
  candidate?: Candidate;
}

/** FNV-1a. */
function hash(feature: string): number {
  let value = 0x811c9dc5;
  for (let at = 0; at < feature.length; at++) value = Math.imul(value ^ feature.charCodeAt(at), 0x01000193);
  return 1 + ((value >>> 0) % (WEIGHTS - 1));
}

export const partsOf = ({ whole, splits }: Readings): Part[] => [whole, ...splits.flatMap(({ parts }) => parts)];

/** Each part may be any of its candidates, or unsettled, or beyond the calculator. The whole may also be split. */
export function optionsOf(readings: Readings): Option[] {
  const option = (part: number, outcome: number, features: string[], candidate?: Candidate) => ({
    part,
    outcome,
    candidate,
    features: Int32Array.from(features, hash),
  });
  const own = partsOf(readings).flatMap(({ candidates, features }, part) => [
    ...candidates.map((each) => option(part, each.holds === undefined ? 2 : each.holds ? 0 : 1, each.features, each)),
    ...[2, 3].map((outcome) =>
      option(
        part,
        outcome,
        [`part ${part > 0}`, ...features].map((each) => `${OUTCOMES[outcome]} ${each}`),
      ),
    ),
  ]);
  return [
    ...own,
    ...readings.splits.map(({ features }, split) =>
      option(
        0,
        OUTCOMES.length + split,
        [...features, ...readings.whole.features.filter((each) => each.startsWith('hint'))].map(
          (each) => `split ${each}`,
        ),
      ),
    ),
  ];
}
