import type { Table } from '@adduce/tables';
import type { Verdict } from '@adduce/verdict';
import type { Calculation } from './calculation.js';

export interface Doubt {
  reason: string;
  /** The part of the claim that nothing has checked. */
  unchecked?: string;
}

/** With less chance than this, the calculator has not confirmed a claim. */
const CONFIRMED = 0.15;
const UNCALCULATED = 'The claim needs a calculation that could not be done.';

/** Why a claim can't be supported, whatever the encoder makes of it. The encoder can't do arithmetic, or see a cause. */
export function doubtOf({ cause, figures, chances }: Calculation, table: Table): Doubt | undefined {
  if (cause) return { reason: 'The table does not show the cause that the claim gives.', unchecked: cause };
  if (!figures.length || chances.supported >= CONFIRMED || table.kind === 'entity') return undefined;
  return { reason: UNCALCULATED, unchecked: figures.join(', ') };
}

/** What is doubted is `unknown` as far as it would have been `supported`. */
export function doubted({ supported, refuted, unknown }: Record<Verdict, number>): Record<Verdict, number> {
  return { supported: 0, refuted, unknown: unknown + supported };
}

/** Why a claim that the model calls `unknown` is so. */
export function whyUnknown({ parts, missing, strangers, figures, chances }: Calculation, hasCells: boolean): Doubt {
  const open = parts.find(({ best }) => !best?.holds) ?? parts[0];
  const own = strangers.filter(
    (word) => !/(?:ed|ly)$/.test(word) && (open.best?.unexplained ?? open.text).includes(word),
  );
  const unchecked = parts.length > 1 ? open.text : undefined;
  const lacks = open.best?.lacks ?? missing;
  if (lacks) return { reason: lacks, unchecked };
  if (!hasCells && !figures.length) return { reason: 'The claim says nothing that this table can check.' };
  if (own.length && chances.unknown > chances.deferred / 2) {
    const listed = new Intl.ListFormat('en', { type: 'disjunction' }).format(own.map((word) => `"${word}"`));
    return { reason: `The table has no column or row for ${listed}.`, unchecked: unchecked ?? own.join(' ') };
  }
  return {
    reason: figures.length ? UNCALCULATED : 'The claim is not settled by the table.',
    unchecked,
  };
}
