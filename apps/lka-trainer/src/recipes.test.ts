import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { planRun } from '@adduce/command/training';
import { InputError } from '@adduce/verdict';
import { expect, test } from 'vitest';
import { emptyFolder } from '../../../tests/example.js';
import { LKA_COOKBOOK } from './recipes.js';

const valuesOf = async (flags, dataset = 'tabfact') =>
  (await planRun(LKA_COOKBOOK, { recipe: 'compact', ...flags })).valuesFor(dataset);

function recipeFile(context, text) {
  const path = join(emptyFolder(context), 'recipe.json');
  writeFileSync(path, text);
  return path;
}

test.for([
  ['tabfact', 5, 4],
  ['infotabs', 3, 8],
  ['semtabfacts', 3, 8],
])('paper has the published values for %s, and none of ours', async ([dataset, epochs, batchSize]) => {
  expect(await valuesOf({ recipe: 'paper' }, dataset)).toMatchObject({
    encoder: expect.stringMatching(/^microsoft\/deberta-large/),
    epochs,
    batchSize,
    accumulation: 1,
    nliEpochs: 1,
    learningRate: 1e-5,
    warmup: 0.06,
    dropout: 0.1,
    first: 'claim',
    style: 'grid',
    steps: 3,
    aggregator: 'aae',
    alignment: 'dual',
    pooling: true,
    tolerance: 0.1,
    margin: 0.1,
    alignmentWeight: 0.08,
    contrastiveWeight: 0.1,
    balanceWeight: 0.01,
    residual: false,
    nliHead: false,
    frozenEmbeddings: false,
    frozenLayers: 0,
    quantisedBase: false,
    newPartsRate: 1,
    unrelatedShare: 0,
  });
});

test('a file overrides its recipe, then come the ablation, --set and the flags', async (context) => {
  const recipe = recipeFile(context, '{ "extends": "paper", "batchSize": 2, "steps": 5, "margin": 1, "seed": 1 }');
  const flags = {
    recipe,
    ablation: 'encoder-alone',
    set: ['pooling=true', 'margin=2e-1', 'style=labelled', 'seed=2'],
    seed: 0,
  };
  const expected = { epochs: 5, batchSize: 2, steps: 0, pooling: true, margin: 0.2, style: 'labelled', seed: 0 };
  expect(await valuesOf(flags)).toMatchObject(expected);
});

test('a file extends compact unless it says otherwise', async (context) => {
  expect(await valuesOf({ recipe: recipeFile(context, '{ "clip": 3 }') })).toEqual({
    ...(await valuesOf({})),
    clip: 3,
  });
});

test.for([
  [{ recipe: 'constructor' }, '"constructor" is not compact, paper or a file'],
  [{ file: '{' }, 'a file with a JSON object'],
  [{ file: '[]' }, 'a file with a JSON object'],
  [{ file: '{ "extends": "huge" }' }, 'no recipe "huge"'],
  [{ file: '{ "stepz": 1 }' }, 'no value named stepz'],
  [{ ablation: 'toString' }, 'no ablation "toString"'],
  [{ set: ['steps'] }, 'key=value'],
  [{ set: ['steps=7'] }, 'steps is wrong'],
  [{ set: ['dropout=1'] }, 'dropout is wrong'],
  [{ set: ['aggregator=sum'] }, 'aggregator is wrong'],
  [{ set: ['learningRate=fast'] }, 'learningRate is wrong'],
  [{ epochs: 0 }, 'epochs is wrong'],
])('%j is refused', async ([{ file, ...flags }, cause], context) => {
  const error = await valuesOf(file ? { recipe: recipeFile(context, file) } : flags).catch((error) => error);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(cause);
});
