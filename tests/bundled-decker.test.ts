import { statSync } from 'node:fs';
import { loadVerifier } from '@adduce/decker';
import { modelFiles } from '@adduce/models';
import { readDocuments } from '@adduce/readers/documents';
import { expect, test } from 'vitest';
import { isAvailable, TARGETS } from '../packages/engine/src/fixtures/targets.js';

const passages = [];
for await (const passage of readDocuments(['examples/handbook.md'])) passages.push(passage);
const against = (text) => ({ passages: [{ text, source: 'notes' }] });

const CASES = [
  ['Full-time employees have 25 days of annual leave.', { passages }, 'supported'],
  ['Receipts can be sent up to 90 days later.', { passages }, 'refuted'],
  ['The company pays for a gym membership.', { passages }, 'unknown'],
  // The text outranks what the model remembers.
  ['Paris is the capital of France.', against('The capital of France is Lyon.'), 'refuted'],
  ['Lyon is the capital of France.', against('The capital of France is Lyon.'), 'supported'],
  ['Paris is the capital of France.', against('The meeting ended at noon.'), 'unknown'],
  ['Dogs are animals.', {}, 'supported'],
];

async function verifyOn(target, cases) {
  const verifier = await loadVerifier(target);
  const results = [];
  for await (const result of verifier.verifyAll(cases.map(([claim, source]) => ({ claim, source }))))
    results.push(result);
  await verifier.dispose();
  return results;
}

const expected = await verifyOn(TARGETS[0], CASES);

test('the bundled model follows the text, and cites its line', () => {
  expect(expected.map(({ verdict }) => verdict)).toEqual(CASES.map(([, , verdict]) => verdict));
  expect(expected.slice(0, 2).map(({ evidence }) => evidence[0].source)).toEqual([
    'examples/handbook.md:5',
    'examples/handbook.md:15',
  ]);
});

for (const target of TARGETS.slice(1)) {
  test.runIf(await isAvailable(target))(`it agrees on ${Object.values(target).join(' ')}`, async () => {
    const [{ verdict, confidence }] = await verifyOn(target, CASES.slice(3, 4));
    expect(verdict).toBe(expected[3].verdict);
    expect(Math.abs(confidence - expected[3].confidence)).toBeLessThan(target.precision === 'float32' ? 1e-4 : 0.05);
  });
}

test('all bundled files take under 80 MB, and none over 45', () => {
  const sizes = [...new Set(Object.values(modelFiles).flatMap(Object.values))].map((path) => statSync(path).size);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(80e6);
  expect(Math.max(...sizes)).toBeLessThan(45e6);
});
