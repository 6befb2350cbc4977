import { loadVerifier } from '@adduce/lka';
import { readTable } from '@adduce/readers';
import { expect, test } from 'vitest';
import { isAvailable, TARGETS } from '../packages/engine/src/fixtures/targets.js';

const table = await readTable('examples/offices.csv');
const claims = ['Lisbon has 42 staff.', 'The Oslo office is in Kenya.'];

async function verifyOn(target) {
  const verifier = await loadVerifier(target);
  const results = [];
  for await (const result of verifier.verifyAll(claims.map((claim) => ({ claim, source: table }))))
    results.push(result);
  await verifier.dispose();
  return results;
}

const expected = await verifyOn(TARGETS[0]);

test('the bundled model tells a true claim from a false one, and shows the cells', () => {
  expect(expected.map(({ verdict }) => verdict)).toEqual(['supported', 'refuted']);
  const [lisbon, oslo] = expected.map(({ evidence }) => evidence.map(({ text }) => text));
  expect(lisbon).toEqual(expect.arrayContaining(['Lisbon', '42']));
  expect(oslo).toEqual(expect.arrayContaining(['Oslo', 'Kenya']));
});

for (const target of TARGETS.slice(1)) {
  test.runIf(await isAvailable(target))(`it agrees on ${Object.values(target).join(' ')}`, async () => {
    for (const [index, { verdict, confidence }] of (await verifyOn(target)).entries()) {
      expect(verdict).toBe(expected[index].verdict);
      expect(Math.abs(confidence - expected[index].confidence)).toBeLessThan(
        target.precision === 'float32' ? 1e-4 : 0.05,
      );
    }
  });
}
