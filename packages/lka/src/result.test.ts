import { readingsOf } from '@adduce/calculator';
import { createTable } from '@adduce/tables';
import { VERDICTS } from '@adduce/verdict';
import { expect, test } from 'vitest';
import { calculate } from './calculation.js';
import { read } from './features.js';
import { NARROW, OFFICES } from './fixtures/examples.js';
import { tinyEncoder } from './fixtures/tiny.js';
import { choicesOf, WEIGHTS } from './ranker/options.js';
import { resultOf } from './result.js';
import { createLka } from './training.js';

const { tokenizer, config } = createLka(tinyEncoder({ ...NARROW, positions: 512 }));

/** With no alignment head, so that the evidence is the shared words'. */
async function resultFor(claim, source, logits, labels = VERDICTS) {
  return resultOf({ claim, source }, await read(claim, source, tokenizer, config), { logits }, labels);
}

test('the cell that refutes a wrong value is evidence', async () => {
  expect(await resultFor('Lisbon has 50 staff.', OFFICES, [1, 6, 1].map(Math.log))).toEqual({
    claim: 'Lisbon has 50 staff.',
    verdict: 'refuted',
    confidence: expect.closeTo(0.75),
    probabilities: { supported: expect.closeTo(0.125), refuted: expect.closeTo(0.75), unknown: expect.closeTo(0.125) },
    basis: 'table',
    evidence: [
      { type: 'cell', row: 0, column: 0, address: 'A2', text: 'Lisbon', weight: 1 },
      { type: 'cell', row: 0, column: 1, address: 'B2', text: '42', weight: 1 },
    ],
  });
});

test('the alignment head weighs the shared words, and adds no others', async () => {
  const claim = 'Lisbon has 42 staff.';
  const reading = await read(claim, OFFICES, tokenizer, config);
  const outputs = { logits: [1, 0, 0], keypoints: reading.ids.map(() => 0.8) };
  const { evidence } = resultOf({ claim, source: OFFICES }, reading, outputs, VERDICTS);
  expect(evidence.map(({ text, weight }) => `${text} ${weight}`)).toEqual(['Lisbon 0.9', '42 0.9']);
});

test('a model with two labels gives unknown no probability, even at extreme logits', async () => {
  const { probabilities } = await resultFor('Oslo', OFFICES, [900, 2000], ['refuted', 'supported']);
  expect(probabilities).toEqual({ supported: 1, refuted: 0, unknown: 0 });
});

test('an unknown verdict has its reason', async () => {
  expect((await resultFor('Oslo is cold.', OFFICES, [0, 0, 1])).reason).toBe('The claim is not settled by the table.');
  expect((await resultFor('Tea is hot.', OFFICES, [0, 0, 1])).reason).toBe('No cell of the table matches the claim.');
});

test('a long list of cells is cut, and says so', async () => {
  const result = await resultFor('Norway', createTable([['Country'], ...Array(60).fill(['Norway'])]), [1, 0, 0]);
  expect([result.evidence.length, result.evidenceCut, result.pruned]).toEqual([50, 10, undefined]);
});

test('in a pruned table, rows count in the whole table, and the result says what was read', async () => {
  const rows = Array.from({ length: 900 }, (_, row) => (row === 700 ? ['Lisbon', 42] : [`o${row}`, 100 + row]));
  const { evidence, pruned } = await resultFor(
    'Lisbon has 42 staff.',
    createTable([['Office', 'Staff'], ...rows]),
    [1, 0, 0],
  );
  expect(evidence.map(({ address }) => address)).toEqual(['A702', 'B702']);
  expect(pruned.rows).toContain(700);
  expect(pruned.rows.length).toBeLessThan(900);
});

const SHOPS = createTable([
  ['Shop', 'Staff'],
  ['Holt', 12],
  ['Ely', ''],
]);
const SURE = { supported: [9, 0, 0], refuted: [0, 9, 0], unknown: [0, 0, 9] };

/** With a ranker that is sure of the look-up, where there is one, and a model that is sure of `verdict`. */
async function calculated(claim, verdict) {
  const readings = readingsOf(claim, SHOPS);
  const { groups, options } = choicesOf(readings);
  const chosen =
    options.find(({ candidate }) => candidate?.outline === 'value field Staff') ??
    options.find(({ outcome }) => outcome === 2);
  const weights = new Float32Array(WEIGHTS);
  for (const group of chosen.groups) for (const row of groups[group]) weights[row] = 5;
  const reading = await read(claim, SHOPS, tokenizer, config, calculate({ ...readings, splits: [] }, weights));
  return resultOf({ claim, source: SHOPS }, reading, { logits: SURE[verdict] }, VERDICTS);
}

test("the ranker's fact and its cells are the evidence, whatever the verdict, and overruling it is said", async () => {
  const [followed, overruled] = [
    await calculated('Holt has 13 staff.', 'refuted'),
    await calculated('Holt has 13 staff.', 'unknown'),
  ];
  expect(followed.evidence).toMatchObject([
    { type: 'derived', text: 'Staff for Holt is 12; the claim says 13', computed: 12, claimed: 13 },
    { type: 'cell', address: 'B2' },
    { type: 'cell', address: 'A2' },
  ]);
  expect([followed.overruled, overruled.overruled]).toEqual([undefined, true]);
  expect(overruled.evidence[0]).toEqual(followed.evidence[0]);
});

test.for([
  ['Holt has 12 staff thanks to tourism.', 'supported', 'does not show the cause', 'thanks to tourism'],
  ['Holt has 13 staff.', 'supported', 'a calculation that could not be done', '13'],
  ['Ely has 8 staff.', 'unknown', 'is empty', undefined],
  ['Holt has solar panels.', 'unknown', 'no column or row for "solar" or "panels"', 'solar panels'],
  ['What a lovely day.', 'unknown', 'nothing that this table can check', undefined],
])('%s is unknown, though the model says %s', async ([claim, verdict, reason, unchecked]) => {
  const result = await calculated(claim, verdict);
  expect(result).toMatchObject({ verdict: 'unknown', reason: expect.stringContaining(reason) });
  expect(result.unchecked).toBe(unchecked);
});
