import { type ConformanceCase, compare } from './conformance/compare.js';
import { COMPARISONS } from './conformance/comparisons.js';
import { checkState } from './conformance/state.js';
import { checkTraining } from './conformance/training.js';

export type { ConformanceCase };

/** What every engine, device and precision must get right. Eager TF.js is the reference. */
export const conformanceCases: ConformanceCase[] = [
  ...Object.entries(COMPARISONS).map(
    ([name, comparison]): ConformanceCase => ({ name, check: (target) => compare(comparison, target) }),
  ),
  { name: 'state kept between runs', check: checkState },
  { name: 'training steps with AdamW', check: checkTraining },
];
