import { readingsOf } from '@adduce/calculator';
import { createRandom, toTensors } from '@adduce/nn';
import { createTable } from '@adduce/tables';
import { train } from '@adduce/trainer';
import { expect, test } from 'vitest';
import { expectClose } from '../../../../tests/numeric.js';
import { sum } from '../../../../tests/plain.js';
import { rank, rankerExample, rankerTask, twinExamples } from '../ranker.js';
import { WEIGHTS } from './options.js';
import { outcomesOf } from './outcomes.js';

const table = createTable([
  ['Shop', 'Staff', 'Vans'],
  ['Holt', 12, 3],
  ['Ely', 8, 5],
  ['Bath', 20, 4],
  ['Rye', 15, 1],
]);
const read = (claim) => readingsOf(claim, table);

test('a claim in two parts is supported only if both are, and refuted if either is', () => {
  const chances = [
    [0, 0, 0, 0, 1],
    [0.5, 0.2, 0.2, 0.1],
    [0.6, 0.4, 0, 0],
  ];
  const numbers = { add: (a, b) => a + b, multiply: (a, b) => a * b };
  expectClose(
    outcomesOf(numbers, (part, outcome) => chances[part][outcome], 1),
    [0.3, 1 - 0.8 * 0.6, 0.2 * 0.6, 0.1 * 0.6],
  );
});

test('training and verifying give the same chances', () => {
  const weights = createRandom(0).normal([WEIGHTS]).mul(0.1);
  const readings = ['Holt has 12 staff, but Ely has more vans.', 'Rye has 2 vans.', 'xq'].map(read);
  const task = rankerTask();
  const batch = task.collate(readings.map((each) => rankerExample(each, { label: 'unknown', fallback: 0 })));
  const trained = task.forward({ weights }, toTensors(batch)).logits.exp().arraySync();
  for (const [index, each] of readings.entries()) {
    const chances = Object.values(rank(each, weights.dataSync()).chances);
    expect(sum(chances)).toBeCloseTo(1);
    expectClose(trained[index], chances.slice(0, 3));
  }
});

test('it learns from verdicts alone which column a word means, and then shows that reading even where it fails', async () => {
  const examples = table.rows.slice(0, 3).flatMap(([shop, , vans]) =>
    twinExamples(
      [0, 7].map((slip) => read(`${shop} runs a fleet of ${Number(vans) + slip}.`)),
      0,
    ),
  );
  const { params } = await train(rankerTask(), { examples, settings: { epochs: 20, learningRate: 0.1 } });
  // 15 is Rye's staff, so another reading would agree.
  const { chances, parts } = rank(read('Rye runs a fleet of 15.'), params.weights.dataSync());
  expect(parts[0].best.explain().text).toBe('Vans for Rye is 1; the claim says 15');
  expect(chances.refuted).toBeGreaterThan(0.5);
});
