import { only, planRun } from '@adduce/command/training';
import { createLka, lkaOptionsSchema, lkaTask } from '@adduce/lka/training';
import { train } from '@adduce/trainer';
import { expect, test } from 'vitest';
import { EXAMPLES } from '../../../packages/lka/src/fixtures/examples.js';
import { tinyEncoder } from '../../../packages/lka/src/fixtures/tiny.js';
import { ABLATIONS } from './ablations.js';
import { LKA_COOKBOOK } from './recipes.js';

const LOSSES = ['verdict', 'regular', 'adversarial', 'contrastive', 'balance'];

/** The losses that each ablation goes without. */
const LACKS = {
  'no-alignment': ['regular', 'adversarial'],
  'no-interaction': ['balance'],
  'no-alignment-or-interaction': ['regular', 'adversarial', 'balance'],
  'no-contrastive': ['contrastive'],
  'align-last-only': ['adversarial'],
  'align-table-only': ['adversarial'],
  'align-one-head': ['adversarial'],
  'align-both-agree': [],
  'align-both-oppose': [],
  'align-swapped': [],
  'aggregate-mlp': ['balance'],
  'aggregate-attention': ['balance'],
  'aggregate-moe': [],
  ...Object.fromEntries([1, 2, 3, 4, 5, 6].map((steps) => [`steps-${steps}`, []])),

  'encoder-alone': LOSSES.slice(1),
  'claim-only': LOSSES.slice(1),
};

const encoder = tinyEncoder({ width: 16, feedForward: 16, layers: 1 });
const firstLosses = new Map();

test.for(Object.keys(ABLATIONS))('%s trains for two steps, with its own losses', async (ablation) => {
  // A frozen encoder and a single step of interaction keep the graphs small.
  const set = ['frozenLayers=1', 'calculator=false', ...('steps' in ABLATIONS[ablation] ? [] : ['steps=1'])];
  const values = (await planRun(LKA_COOKBOOK, { recipe: 'compact', ablation, set })).valuesFor('infotabs');
  const reports = [];
  await train(lkaTask(createLka(encoder, only(values, lkaOptionsSchema))), {
    examples: EXAMPLES,
    settings: { epochs: 2 },
    onStep: (report) => reports.push(report),
  });

  expect(reports).toHaveLength(2);
  for (const { losses, gradientNorm } of reports) {
    expect(Object.keys(losses).sort()).toEqual(LOSSES.filter((name) => !LACKS[ablation].includes(name)).sort());
    for (const figure of [gradientNorm, ...Object.values(losses)]) expect(figure).toBeGreaterThan(0);
  }
  const losses = JSON.stringify(reports[0].losses);
  expect(firstLosses.get(losses), 'another ablation with the same losses').toBeUndefined();
  firstLosses.set(losses, ablation);
});
