import { UNPRINTABLE } from '@adduce/command';
import type { BadClaim } from '@adduce/datasets';
import type { Result } from '@adduce/verdict';

/** One line of `--json`. Its keys and their order are a fixed interface. `more` follows a result's own. */
export function jsonLine(outcome: Result | BadClaim, more?: object): string {
  const fields = 'error' in outcome ? { id: outcome.id, error: outcome.error } : { ...resultFields(outcome), ...more };
  // JSON.stringify leaves some characters raw that a terminal or a line splitter acts on.
  return JSON.stringify(fields).replace(
    UNPRINTABLE,
    (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

function resultFields(result: Result) {
  const {
    id = null,
    claim,
    verdict,
    confidence,
    basis,
    reason = null,
    evidence,
    evidenceCut,
    pruned,
    unchecked,
    overruled,
  } = result;
  const { supported, refuted, unknown } = result.probabilities;
  const probabilities = { supported, refuted, unknown };
  return {
    id,
    claim,
    verdict,
    confidence,
    probabilities,
    basis,
    reason,
    evidence,
    evidenceCut,
    pruned,
    unchecked,
    overruled,
  };
}
