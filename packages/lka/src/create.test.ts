import { encode } from '@adduce/encoders';
import { namedParams, paramsToArrays, toTensors } from '@adduce/nn';
import { expect, test } from 'vitest';
import { expectClose } from '../../../tests/numeric.js';
import { mlp } from '../../../tests/plain.js';
import { COMPACT, EXAMPLES, NARROW } from './fixtures/examples.js';
import { tinyEncoder } from './fixtures/tiny.js';
import { createLka, lkaTask } from './training.js';

const encoder = tinyEncoder(NARROW);

test.for([
  { labels: ['supported', 'refuted', 'unknown'], pooling: true },
  { labels: ['supported', 'refuted'], pooling: true },
  { labels: ['supported', 'refuted', 'unknown'], pooling: false },
])('untrained, the compact classifier answers as the NLI head: $labels, pooling $pooling', async (options) => {
  const model = createLka(encoder, { ...COMPACT, ...options });
  const task = lkaTask(model);
  const batch = toTensors(task.collate(await Promise.all(EXAMPLES.slice(0, 2).map(task.featurise))));
  const expected = encode(encoder.params, encoder.config, batch)
    .arraySync()
    .map(([first]) => {
      const [refuted, supported, unknown] = mlp(encoder.nli.classifier, first);
      return [supported, refuted, unknown].slice(0, options.labels.length);
    });
  expectClose(task.forward(model.params, batch).logits, expected);
});

test('the base is frozen, what was pretrained has the plain rate, and new parts have theirs', () => {
  const ratesFor = (model) => {
    const partOf = (name) => /^encoder\.layers\.\d|^encoder\.embeddings|^\w+/.exec(name)[0];
    return [
      ...new Set(
        Object.keys(namedParams(model.params)).map((name) => `${partOf(name)} ${lkaTask(model).rateOf(name)}`),
      ),
    ];
  };
  const parts = [
    'encoder.embeddings 0',
    'encoder.layers.0 0',
    'encoder.layers.1 1',
    'interaction 4',
    'aggregator 4',
    'alignment 4',
  ];
  expect(ratesFor(createLka(encoder, COMPACT))).toEqual([...parts, 'classifier 1']);
  expect(ratesFor(createLka({ ...encoder, nli: undefined }, COMPACT))).toEqual([...parts, 'classifier 4']);
});

test('only the frozen matrices are rounded', () => {
  const wide = tinyEncoder();
  const [before, after] = [wide.params, createLka(wide, COMPACT).params.encoder].map(paramsToArrays);
  const changed = Object.keys(before).filter((name) =>
    before[name].data.some((value, i) => value !== after[name].data[i]),
  );
  const matrices = ['query', 'key', 'value', 'output', 'expand', 'contract'].map((name) => `layers.0.${name}.weight`);
  expect(changed.sort()).toEqual(['embeddings.words', ...matrices].sort());
});

test('the seed decides the new weights', () => {
  const weightsFor = (seed) => paramsToArrays(createLka(encoder, { seed }).params.interaction);
  expect(weightsFor(1)).toEqual(weightsFor(1));
  expect(weightsFor(1)).not.toEqual(weightsFor(2));
});

test.for([
  [{ frozenLayers: 3 }, 'Cannot freeze 3 layers of an encoder that has 2.'],
  [{ steps: 9 }, 'steps'],
  [{ aggregater: 'mlp' }, 'aggregater'],
])('%j is refused', ([options, cause]) => {
  const refusal = expect.objectContaining({ name: 'InputError', message: expect.stringContaining(cause) });
  expect(() => createLka(encoder, options)).toThrow(refusal);
});
