import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { toTensors } from '@adduce/nn';
import { afterAll, expect, test } from 'vitest';
import { expectClose, valuesOf } from '../../../tests/numeric.js';
import { softmax } from '../../../tests/plain.js';
import { COMPACT, EXAMPLES, NARROW, OFFICES } from './fixtures/examples.js';
import { tinyEncoder } from './fixtures/tiny.js';
import { loadVerifier } from './index.js';
import { createLka, lkaTask, saveLka } from './training.js';

const model = createLka(tinyEncoder(NARROW), { ...COMPACT, nliHead: false });
const folder = mkdtempSync(join(tmpdir(), 'adduce-'));
await saveLka(model, folder);
const verifier = await loadVerifier({ model: folder, precision: 'float32' });
afterAll(async () => {
  await verifier.dispose();
  rmSync(folder, { recursive: true });
});

const itemOf = (id) => ({ id, claim: `${'the '.repeat((id * 7) % 5)}office has ${id}`, source: OFFICES });

async function collect(results, into = []) {
  for await (const result of results) into.push(result);
  return into;
}

test('a verdict has the probabilities that training would compute', async () => {
  const task = lkaTask(model);
  for (const example of EXAMPLES) {
    const { logits } = task.forward(model.params, toTensors(task.collate([await task.featurise(example)])));
    const expected = softmax(valuesOf(logits));
    const { probabilities, verdict, confidence } = await verifier.verify(example.claim, example.table);
    expectClose([probabilities.supported, probabilities.refuted, probabilities.unknown], expected);
    expectClose([confidence, probabilities[verdict]], Array(2).fill(Math.max(...expected)));
  }
});

test('verifyAll keeps the order and the ids, and answers as verify does', async () => {
  const items = Array.from({ length: 150 }, (_, id) => itemOf(id));
  const results = await collect(verifier.verifyAll(items));
  expect(results.map(({ id, claim }) => [id, claim])).toEqual(items.map(({ id, claim }) => [id, claim]));
  for (const id of [0, 1, 77, 127, 128, 149]) {
    const alone = await verifier.verify(items[id].claim, OFFICES);
    const figures = ({ probabilities, evidence }) => [
      Object.values(probabilities),
      evidence.map(({ weight }) => weight),
    ];
    expectClose(figures(results[id]), figures(alone));
    expect(alone).not.toHaveProperty('id');
  }
  expect(await collect(verifier.verifyAll([]))).toEqual([]);
});

test('stopping early closes an endless source', async () => {
  let closed = false;
  async function* endless() {
    try {
      for (let id = 0; ; id++) yield itemOf(id);
    } finally {
      closed = true;
    }
  }
  for await (const { id } of verifier.verifyAll(endless())) if (id === 2) break;
  expect(closed).toBe(true);
});

test('the claims before a blank one get their results, and then it is refused', async () => {
  const results = [];
  const items = [itemOf(0), itemOf(1), { claim: ' ', source: OFFICES }, itemOf(3)];
  await expect(collect(verifier.verifyAll(items), results)).rejects.toThrow('The claim is blank.');
  expect(results.map(({ id }) => id)).toEqual([0, 1]);
  await expect(verifier.verify('', OFFICES)).rejects.toThrow('The claim is blank.');
});

test('a claim too long for the encoder is unknown, with the reason', async () => {
  const result = await verifier.verify('the office '.repeat(100), OFFICES);
  expect(result).toMatchObject({ verdict: 'unknown', evidence: [], reason: expect.stringContaining('too long') });
});
