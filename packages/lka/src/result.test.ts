import { createTable } from '@adduce/tables';
import { VERDICTS } from '@adduce/verdict';
import { expect, test } from 'vitest';
import { read } from './features.js';
import { NARROW, OFFICES } from './fixtures/examples.js';
import { tinyEncoder } from './fixtures/tiny.js';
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
