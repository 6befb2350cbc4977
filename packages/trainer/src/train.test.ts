import { gradientsOf, mapValues, namedParams, paramsToArrays, toTensors, withParams } from '@adduce/nn';
import { InputError } from '@adduce/verdict';
import * as tf from '@tensorflow/tfjs';
import { expect, test } from 'vitest';
import { expectAllClose, expectClose, valuesOf } from '../../../tests/numeric.js';
import { idsIn, NOISY, toyExamples, toyTask } from './fixtures/toy.js';
import { evaluate, train } from './index.js';

async function run(task, options) {
  const reports = [];
  const result = await train(task, { ...options, onStep: (report) => reports.push(report) });
  return { ...result, reports, weights: paramsToArrays(result.params) };
}

test('it learns', async () => {
  const [task, unseen] = [toyTask({ rate: 0.1 }), toyExamples(100, 1)];
  const { params } = await train(task, { examples: toyExamples(400), settings: { epochs: 4, learningRate: 0.1 } });
  expect((await evaluate(task, task.init(0), unseen)).accuracy).toBeLessThan(0.75);
  expect((await evaluate(task, params, unseen)).accuracy).toBeGreaterThan(0.95);
});

test('it follows a plain loop of AdamW, with warm-up, clipping, decay on matrices and a rate for each part', async () => {
  const task = { ...toyTask({ traced: true }), rateOf: (name) => (name === 'words' ? 3 : 1) };
  const examples = toyExamples(14);
  const clip = 0.6;
  const settings = { epochs: 2, batchSize: 4, learningRate: 0.06, warmup: 0.25, weightDecay: 0.2, clip, seed: 5 };
  const { reports, weights } = await run(task, { examples, settings });
  const rates = [0.03, 0.06, 0.06, 0.05, 0.04, 0.03, 0.02, 0.01];
  expectClose(
    reports.map(({ learningRate }) => learningRate),
    rates,
    1e-12,
  );

  let params = task.init(5);
  const moments = mapValues(namedParams(params), (tensor) => valuesOf(tensor).map(() => ({ m: 0, v: 0 })));
  for (const [index, report] of reports.entries()) {
    const batch = toTensors(task.collate(idsIn(report).map((id) => examples[id])));
    const loss = () => tf.mean(task.forward(params, batch).losses.label);
    const gradients = mapValues(gradientsOf(loss, namedParams(params)), valuesOf);
    const norm = Math.hypot(...Object.values(gradients).flat());
    expectClose([report.losses.label, report.gradientNorm], [loss(), norm]);

    const updated = mapValues(namedParams(params), (tensor, name) => {
      const rate = rates[index] * task.rateOf(name);
      const values = valuesOf(tensor).map((value, i) => {
        const [gradient, moment] = [gradients[name][i] * Math.min(1, clip / norm), moments[name][i]];
        moment.m = 0.9 * moment.m + 0.1 * gradient;
        moment.v = 0.999 * moment.v + 0.001 * gradient ** 2;
        const [m, v] = [moment.m / (1 - 0.9 ** report.step), moment.v / (1 - 0.999 ** report.step)];
        return value - rate * (m / (Math.sqrt(v) + 1e-8) + (name === 'head.bias' ? 0 : 0.2 * value));
      });
      return tf.tensor(values, tensor.shape);
    });
    params = withParams(params, updated);
  }
  expect(new Set(reports.map(({ gradientNorm }) => gradientNorm > clip)).size).toBe(2);
  expectAllClose(weights, namedParams(params));
});

test('accumulation equals one larger batch, also in a short last step', async () => {
  const options = (batchSize, accumulation) => ({
    examples: toyExamples(31),
    settings: { epochs: 2, learningRate: 0.05, batchSize, accumulation },
  });
  const [whole, parts] = [await run(toyTask(), options(12, 1)), await run(toyTask(), options(4, 3))];
  const measures = ({ reports }) => reports.map(({ loss, gradientNorm, examples }) => [loss, gradientNorm, examples]);
  expectClose(measures(parts), measures(whole));
  expectAllClose(parts.weights, whole.weights);
});

test('frozen parameters stay as they were', async () => {
  const task = { ...toyTask(), rateOf: (name) => Number(name !== 'words') };
  const { weights } = await run(task, { examples: toyExamples(20), settings: { learningRate: 0.1 } });
  const before = paramsToArrays(task.init(0));
  expect(weights.words).toEqual(before.words);
  expect(weights['head.weight']).not.toEqual(before['head.weight']);
});

test('each example is seen once an epoch, among others of like length, in a new order', async () => {
  const examples = toyExamples(16);
  const { reports } = await run(toyTask({ traced: true }), { examples, settings: { epochs: 2.5, batchSize: 2 } });
  const steps = reports.map(idsIn);
  const epochs = [steps.slice(0, 8), steps.slice(8, 16)];
  expect(steps).toHaveLength(20);
  for (const epoch of epochs) expect(epoch.flat().sort((a, b) => a - b)).toEqual([...examples.keys()]);
  const lengths = steps.map((ids) => ids.map((id) => examples[id].digits.length));
  for (const [first, second] of lengths) expect(first).toBe(second);
  expect(lengths.slice(0, 8)).not.toEqual(lengths.slice(8, 16));
  expect(epochs[0].map(String).sort()).not.toEqual(epochs[1].map(String).sort());
});

test('the seed decides the weights', async () => {
  const task = { ...NOISY.task, init: () => NOISY.task.init(0) };
  const weightsFor = async (seed) =>
    (await run(task, { ...NOISY.options, dev: [], settings: { ...NOISY.options.settings, seed } })).weights;
  const first = await weightsFor(1);
  expect(await weightsFor(1)).toEqual(first);
  expect(await weightsFor(2)).not.toEqual(first);
});

test('two steps on the same example and weights draw different dropout masks', async () => {
  const options = { examples: toyExamples(4).slice(3), settings: { epochs: 3, learningRate: 1e-20 } };
  const distinctLosses = async (rate) =>
    new Set((await run(toyTask({ rate }), options)).reports.map(({ loss }) => loss)).size;
  expect([await distinctLosses(0), await distinctLosses(0.5)]).toEqual([1, 3]);
});

test('the model that is kept last is the best on dev, and the earlier of equals', async () => {
  const accuracies = [0.5, 0.8, 0.8, 0.6];
  const scored = [];
  const task = {
    ...toyTask(),
    score(predictions) {
      scored.push(predictions[0].outputs.logits.slice());
      return { accuracy: accuracies[scored.length - 1] };
    },
  };
  const dev = toyExamples(1, 1);
  const kept = [];
  const settings = { batchSize: 5, learningRate: 0.1, evaluations: 4 };
  const { best, reports } = await run(task, {
    examples: toyExamples(40),
    dev,
    settings,
    keep: (params) => kept.push(params),
  });
  expect(reports.filter(({ dev }) => dev).map(({ step }) => step)).toEqual([2, 4, 6, 8]);
  expect(best).toEqual({ step: 4, scores: { accuracy: 0.8 } });
  expectClose(
    kept.map((params) => task.forward(params, toTensors(task.collate(dev))).logits),
    scored.slice(0, 2),
  );
});

test('with no dev, the last model is kept', async () => {
  const kept = [];
  const { weights, best } = await run(toyTask(), { examples: toyExamples(40), keep: (params) => kept.push(params) });
  expect(kept.map(paramsToArrays)).toEqual([weights]);
  expect(best).toBeUndefined();
});

test.for([
  ['no examples', {}, { examples: [] }, 'no examples'],
  ['a bad setting', {}, { settings: { batchSize: 0 } }, 'batchSize'],
  ['an unknown setting', {}, { settings: { learningrate: 1 } }, 'learningrate'],
  ['nothing to train', { rateOf: () => 0 }, {}, 'frozen'],
])('it refuses %s', async ([, changes, options, cause]) => {
  const error = await train({ ...toyTask(), ...changes }, { examples: toyExamples(4), ...options }).catch(
    (error) => error,
  );
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(cause);
});
