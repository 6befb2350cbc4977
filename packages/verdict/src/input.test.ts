import fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkClaim, InputError } from './index.js';

test.for(['', ' \t\n', '\u00a0\u200b\ufeff', '\0'])('%j is a blank claim', (claim) => {
  expect(() => checkClaim(claim)).toThrow(new InputError('The claim is blank.'));
});

test.for([undefined, null, 42, {}])('%j is not text', (claim) => {
  expect(() => checkClaim(claim)).toThrow(new InputError('The claim must be text.'));
});

test('the limit is 2,000 characters', () => {
  expect(() => checkClaim('a'.repeat(2000))).not.toThrow();
  expect(() => checkClaim('a'.repeat(2001))).toThrow('The claim has 2001 characters, and the limit is 2000.');
});

test('any short text with something to see is a claim', () => {
  const property = fc.property(
    fc.string({ unit: 'binary' }),
    fc.constantFrom('a', '7', '東', '🙂'),
    (text, visible) => {
      expect(() => checkClaim(text + visible)).not.toThrow();
    },
  );
  fc.assert(property, { seed: 1 });
});
