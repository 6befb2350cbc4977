import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { toTensors } from '@adduce/nn';
import { afterAll, expect, test } from 'vitest';
import { expectClose, randomised } from '../../../tests/numeric.js';
import { softmax, sum } from '../../../tests/plain.js';
import { COMPACT, GRAPH, PASSAGES, smallDecker } from './fixtures/small.js';
import { loadVerifier } from './index.js';
import { deckerTask, saveDecker } from './training.js';

const root = mkdtempSync(join(tmpdir(), 'adduce-decker-'));
afterAll(() => rmSync(root, { recursive: true }));

async function start(name, options) {
  const blank = smallDecker(options);
  const model = { ...blank, params: { ...randomised(blank.params, 1, 0.3), encoder: blank.params.encoder } };
  await saveDecker(model, join(root, name));
  return { model, verifier: await loadVerifier({ model: join(root, name) }) };
}

const { model, verifier } = await start('compact', { ...COMPACT, tokens: 64 });
const notes = { passages: PASSAGES, graph: GRAPH };

test('a stored model gives the eager probabilities, in order', async () => {
  const items = ['A whale is a fish.', 'xq', 'Tea.', 'The constructor has a __proto__.', 'Tea is hot in Oslo.'].flatMap(
    (claim) => [notes, { graph: GRAPH }].map((source) => ({ claim, source })),
  );
  const task = deckerTask(model);
  let index = 0;
  for await (const { id, basis, probabilities } of verifier.verifyAll(items.map((item, id) => ({ id, ...item })))) {
    const { claim, source } = items[index];
    const batch = task.collate([await task.featurise({ claim, sources: source, label: 'refuted' })]);
    expectClose(
      Object.values(probabilities),
      softmax(task.forward(model.params, toTensors(batch)).logits.arraySync()[0]),
      1e-4,
    );
    expect([id, basis]).toEqual([index++, source.passages ? 'text' : 'commonsense']);
  }
  expect(index).toBe(items.length);
});

test('cites facts by file and line, and then the edges', async () => {
  const { evidence } = await verifier.verify('A whale is a fish.', notes);
  const [facts, edges] = [evidence.slice(0, 2), evidence.slice(2)];
  expect(facts.map(({ source, text }) => `${source} ${text}`).sort()).toEqual([
    'notes.txt:4 A whale is a mammal.',
    'notes.txt:5 Tea is hot.',
  ]);
  expect(sum(facts.map(({ weight }) => weight))).toBeCloseTo(1);
  expect(facts[0].weight).toBeGreaterThanOrEqual(facts[1].weight);
  expect(edges.map(({ from, relation, to }) => `${from} ${relation} ${to}`).sort()).toEqual([
    'fish AtLocation ocean',
    'whale AtLocation ocean',
  ]);
});

test('quotes only as much of a fact as was read', async () => {
  const passages = [{ text: 'tea '.repeat(40), source: 'a.pdf', page: 2 }];
  const [fact] = (await verifier.verify('the', { passages, graph: GRAPH })).evidence;
  // "tea" is three pieces, and 60 fit beside the claim and the special tokens.
  expect(fact).toMatchObject({ text: `${'tea '.repeat(20)}…`, source: 'a.pdf, page 2' });
});

test.each([
  ['No text was found', 'Tea is hot.', { passages: [] }],
  ['too long', 'tea '.repeat(30), notes],
])('is unknown, and says why: %s', async (reason, claim, sources) => {
  expect(await verifier.verify(claim, sources)).toMatchObject({
    verdict: 'unknown',
    reason: expect.stringContaining(reason),
    evidence: [],
  });
});

test("the paper's model ranks by attention, and will not pass memory off as following a text", async () => {
  const { verifier } = await start('paper', {});
  await expect(verifier.verify('Tea is hot.', notes)).rejects.toThrow('not trained to follow a text alone');
  const { evidence, basis } = await verifier.verify('Tea is hot.', { ...notes, commonsense: true });
  expect(basis).toBe('commonsense');
  expect(sum(evidence.map(({ weight }) => weight))).toBeCloseTo(1);
});

test('a claim with no known word gets a verdict, which says that nothing was found', async () => {
  const { confidence, reason, evidence } = await verifier.verify('Xqzt blorfs.', { graph: GRAPH });
  expect([confidence >= 0.5, reason, evidence]).toEqual([true, 'No fact or edge was found for the claim.', []]);
});

test("with common sense, the user's own text is read even if it has none of the claim's names", async () => {
  const { evidence } = await verifier.verify('Xq likes hot tea.', { ...notes, commonsense: true });
  expect(evidence.map(({ text }) => text)).toContain('Tea is hot.');
});
