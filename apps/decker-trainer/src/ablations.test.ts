import { only, planRun } from '@adduce/command/training';
import { createDecker, deckerOptionsSchema, deckerTask } from '@adduce/decker/training';
import { train } from '@adduce/trainer';
import { expect, test } from 'vitest';
import { encoder, GRAPH, PASSAGES } from '../../../packages/decker/src/fixtures/small.js';
import { ABLATIONS } from './ablations.js';
import { DECKER_COOKBOOK } from './recipes.js';

const examples = [
  { claim: 'A whale is a fish.', sources: { passages: PASSAGES, graph: GRAPH, commonsense: true }, label: 'refuted' },
];
const firstLosses = new Map();

test('paper has the published values, and none of ours', async () => {
  expect((await planRun(DECKER_COOKBOOK, { recipe: 'paper' })).valuesFor('creak')).toMatchObject({
    encoder: 'microsoft/deberta-v3-large',
    learningRate: 9e-6,
    batchSize: 16,
    epochs: 5,
    facts: 5,
    concepts: 20,
    tokens: 128,
    retrieval: 'dense',
    factUnit: 'passage',
    graphLayers: 3,
    poolingHeads: 2,
    dropout: 0.1,
    pairs: false,
    grounded: false,
    frozenLayers: 0,
    withheldShare: 0,
  });
});

test.for([undefined, ...Object.keys(ABLATIONS)])(
  'paper with the ablation %s is a model of its own, and learns',
  async (ablation) => {
    const set = ['frozenLayers=1', 'frozenEmbeddings=true', 'dropout=0', 'graphLayers=2'];
    const values = (await planRun(DECKER_COOKBOOK, { recipe: 'paper', ablation, set })).valuesFor('creak');
    const losses = [];
    await train(deckerTask(createDecker(encoder, only(values, deckerOptionsSchema))), {
      examples,
      settings: { epochs: 2, learningRate: 1e-3 },
      onStep: ({ loss }) => losses.push(loss),
    });
    expect(losses[1]).toBeLessThan(losses[0]);
    expect(firstLosses.get(losses[0]), 'another ablation with the same loss').toBeUndefined();
    firstLosses.set(losses[0], String(ablation));
  },
);
