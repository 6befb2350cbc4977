/** Input that the user can put right. The message is one sentence that names the cause. */
export class InputError extends Error {
  override name = 'InputError';
}

export const MAX_CLAIM_LENGTH = 2000;

/** Refuses a claim that is not text, is blank, or is over `MAX_CLAIM_LENGTH` characters. */
export function checkClaim(claim: unknown): asserts claim is string {
  if (typeof claim !== 'string') throw new InputError('The claim must be text.');
  if (claim.length > MAX_CLAIM_LENGTH) {
    throw new InputError(`The claim has ${claim.length} characters, and the limit is ${MAX_CLAIM_LENGTH}.`);
  }
  if (!/[^\s\p{Cf}\p{Cc}]/u.test(claim)) throw new InputError('The claim is blank.');
}
