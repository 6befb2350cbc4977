import { loadVerifier } from '@adduce/lka';
import { readTable } from '@adduce/readers';
import { createTable } from '@adduce/tables';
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
  expect(oslo).toEqual(expect.arrayContaining(['Oslo', 'Norway']));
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

const tableOf = (text) => createTable(text.split('\n').map((line) => line.split('|')));
const SHOPS = tableOf(`Shop|Region|Staff|Revenue 2023 (£k)|Revenue 2024 (£k)
Holt|East|12|800|920
Ely|East|8|640|608
Bath|West||1,100|1,320
Total|||2,540|2,848`);
const VISITS = tableOf('Month|Visits\nDec 2023|1.0k\nJan 2024|1.1k\nFeb 2024|1.3k\nMar 2024|1.2k');
const ORDERS = createTable(
  Array.from({ length: 5000 }, (_, at) => ({ Order: `A${at}`, Region: at % 5 ? 'North' : 'South', Units: at % 7 })),
);
const verifier = await loadVerifier();

test.for([
  ["Holt's turnover grew by 15% in 2024.", SHOPS, 'supported'],
  ["Holt's turnover grew by 20% in 2024.", SHOPS, 'refuted'],
  ['The East made about 54% of revenue in 2024.', SHOPS, 'supported'],
  ['Ely had the highest revenue in 2023.', SHOPS, 'refuted'],
  ['Ely has more staff than Holt.', SHOPS, 'refuted'],
  ['Holt has 12 staff, and Ely has 9 staff.', SHOPS, 'refuted'],
  ['Visits totalled 3,600 in Q1 2024.', VISITS, 'supported'],
  ['Visits rose every month.', VISITS, 'refuted'],
  ['There are 1,000 orders in the South.', ORDERS, 'supported'],
  ['Order A4999 has 3 units.', ORDERS, 'refuted'],
  ['Bath has 9 staff.', SHOPS, 'unknown', 'empty'],
  ['Visits totalled 1,400 in April 2024.', VISITS, 'unknown', 'April 2024'],
  ["Holt's revenue grew by 15% in 2024 thanks to a new car park.", SHOPS, 'unknown', 'cause'],
])('it calculates: %s', async ([claim, source, verdict, reason]) => {
  const result = await verifier.verify(claim, source);
  expect([result.verdict, result.reason]).toEqual([verdict, reason && expect.stringContaining(reason)]);
  if (!reason) expect(result.evidence[0].type).toBe('derived');
});

test('the tolerance says how far "about" stretches', async () => {
  const loose = await loadVerifier({ tolerance: 0.2 });
  const claim = 'Holt had revenue of about £800k in 2024.';
  expect([(await verifier.verify(claim, SHOPS)).verdict, (await loose.verify(claim, SHOPS)).verdict]).toEqual([
    'refuted',
    'supported',
  ]);
  await expect(loadVerifier({ tolerance: 5 })).rejects.toThrow('from 0 to 1');
});
