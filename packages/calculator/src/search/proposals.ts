import type { Statement } from '../language/statements.js';
import type { Choice, Clause } from './clause.js';
import type { MeasureChoice } from './measures.js';
import type { Pair } from './pairs.js';
import type { Selection } from './selections.js';

/** A reading of a clause that has not been worked out yet. */
export interface Proposal {
  clause: Clause;
  /** The shape of its statement, and the arithmetic in it. */
  form: string;
  operation: string;
  choices: Choice[];
  measure?: MeasureChoice;
  words: number;
  cost: number;
  /** Undefined if its parts don't fit together. */
  work(): Statement | undefined;
}

/** All that the proposers of a clause draw on. */
export interface Parts {
  clause: Clause;
  measures: MeasureChoice[];
  selections: Selection[];
  pairs: Pair[];
  propose(form: string, operation: string, choices: Choice[], work: Proposal['work']): void;
}
