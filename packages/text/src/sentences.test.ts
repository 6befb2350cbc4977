import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sentences } from './sentences.js';

test.each([
  ['It rained.', 'Did it stop?', 'No!', '"Never," she said.'],
  ['Dr. J. R. Smith met Mrs. Jones on St. Kilda.', 'They paid $3.50 for No. 5, e.g. Chanel.'],
  ['She moved to the U.S.', 'The U.S. Navy hired her on Jan. 5.'],
  ['Choose plan B.', 'It is cheaper.'],
  ['It binds Acme Inc. ("Tenant") and Rye Ltd.', 'The rent is due.'],
  ['He said "Go."', 'We went.[12]', 'iPhones were banned.', '40 of us stayed.'],
  ['The answer was no.', 'Version 2.1.3 is at example.com etc. and elsewhere.'],
  ['4.2. The tenant pays.', 'Rent rose in 2020.', 'Wages did not.'],
])('splits %s', (...parts) => {
  expect(sentences(parts.join(' ')).map(({ text }) => text)).toEqual(parts);
});

test('a line break ends a sentence only before a blank line or a list item', () => {
  const found = sentences('A wrapped\nLine\n\nBring\n- a hat\n- a coat\n1. First\n2) Second');
  expect(found.map(({ text }) => text)).toEqual([
    'A wrapped\nLine',
    'Bring',
    '- a hat',
    '- a coat',
    '1. First',
    '2) Second',
  ]);
});

test('loses nothing but spaces, and gives true offsets', () => {
  const piece = fc.constantFrom('a', 'Mr', 'B', '.', '?', ' ', '\n', '1', '"', '- ', '😀');
  const property = fc.property(fc.array(piece, { maxLength: 40, size: 'max' }), (pieces) => {
    const text = pieces.join('');
    const found = sentences(text);
    for (const sentence of found) expect(text.slice(sentence.start, sentence.end)).toBe(sentence.text);
    expect(
      found
        .map((each) => each.text)
        .join('')
        .replace(/\s/g, ''),
    ).toBe(text.replace(/\s/g, ''));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
