import { encode } from '@adduce/encoders';
import { compile } from '@adduce/engine';
import { createRandom, gradientsOf, namedParams, toTensors, withParams } from '@adduce/nn';
import * as tf from '@tensorflow/tfjs';
import { afterAll, describe, expect, test } from 'vitest';
import { expectAllClose, expectClose, expectNumericGradients, valuesOf } from '../../../tests/numeric.js';
import { mean, mlp, softmax } from '../../../tests/plain.js';
import { COMPACT, EXAMPLES, NARROW } from './fixtures/examples.js';
import { tinyEncoder } from './fixtures/tiny.js';
import { createLka, forwardLka, lkaTask } from './training.js';

async function setUp(options) {
  const model = createLka(tinyEncoder(NARROW), options);
  const task = lkaTask(model);
  const features = await Promise.all(EXAMPLES.map(task.featurise));
  return { ...model, task, features, batch: toTensors(task.collate(features)) };
}

describe.for([
  { name: 'as published', options: {} },
  { name: 'compact', options: { ...COMPACT, nliHead: false } },
])('$name', async ({ options }) => {
  const { params, task, features } = await setUp(options);

  function step(batch, random) {
    const tensors = namedParams(params);
    const results = {};
    const gradients = gradientsOf(() => {
      const { logits, outputs, losses } = task.forward(withParams(params, tensors), batch, random);
      for (const [name, tensor] of Object.entries({ logits, ...outputs, ...losses }))
        results[name] = tf.keep(tf.clone(tensor));
      return tf.sum(tf.addN(Object.values(losses)));
    }, tensors);
    return { ...results, ...gradients };
  }
  const program = await compile(step, task.collate(features));
  afterAll(program.dispose);

  test('compiled matches eager in logits, losses and gradients, at any size of batch', async () => {
    for (const batch of [features, features.slice(1, 2)].map(task.collate)) {
      expectAllClose(await program.run(batch, [3, 1]), step(toTensors(batch), createRandom([3, 1])), 1e-4);
    }
  });

  test('two steps draw different dropout masks, and one step always the same', async () => {
    const logitsAt = async (seed) => valuesOf((await program.run(task.collate(features), seed)).logits);
    expect(await logitsAt([0, 1])).toEqual(await logitsAt([0, 1]));
    expect(await logitsAt([0, 1])).not.toEqual(await logitsAt([0, 2]));
  });

  test("padding and batch mates change neither an example's outputs nor its losses", () => {
    // With no noise to draw, each anchor takes its first candidate.
    const steady = { uniform: (shape) => tf.fill(shape, 0.5), normal: tf.ones };
    const forward = (batch) => task.forward(params, toTensors(task.collate(batch)), steady);
    const together = forward(features);
    for (const [row, example] of features.entries()) {
      const alone = forward([example]);
      expectClose(together.logits.arraySync()[row], alone.logits);
      expectClose(together.outputs.keypoints.arraySync()[row].slice(0, example.ids.length), alone.outputs.keypoints);
      for (const name in alone.losses)
        expectClose(together.losses[name].arraySync()[row], alone.losses[name], 1e-5, name);
    }
  });
});

test("the classifier reads the mean of the last state's real tokens, then the first token of H", async () => {
  const { params, config, batch, features } = await setUp({ residual: true });
  const { logits, views } = forwardLka(params, config, batch);
  const states = encode(params.encoder, config.encoder, batch);
  const expected = views.last.arraySync().map((tokens, row) => {
    const real = tokens.slice(0, features[row].ids.length);
    const pooled = real[0].map((_, i) => mean(real.map((token) => token[i])));
    return mlp(params.classifier, [...pooled, ...states.arraySync()[row][0]]);
  });
  expectClose(logits, expected);
  expectClose(views.table, states, 0);
});

test('with no interaction, the last state is H', async () => {
  const { params, config, batch } = await setUp({ steps: 0 });
  expectClose(forwardLka(params, config, batch).views.last, encode(params.encoder, config.encoder, batch), 0);
});

test('the losses have the weights of eq. 20', async () => {
  async function forward(options) {
    const { task, params, batch } = await setUp(options);
    return task.forward(params, batch, createRandom(0));
  }
  const { losses, logits } = await forward({});
  const plain = (await forward({ alignmentWeight: 1, contrastiveWeight: 1, balanceWeight: 1 })).losses;
  const ratios = Object.fromEntries(
    Object.keys(losses).map((name) => [name, tf.mean(tf.div(losses[name], plain[name]))]),
  );
  expectAllClose(ratios, { verdict: 1, regular: 0.08, adversarial: 0.08, contrastive: 0.1, balance: 0.01 });
  // The examples have the three labels in order.
  expectClose(
    losses.verdict,
    logits.arraySync().map((row, label) => -Math.log(softmax(row)[label])),
  );
});

test('the total loss matches its numeric gradients', async () => {
  // Without the adversarial head, whose constant target a difference would move.
  const { task, params, features } = await setUp({ residual: true, alignment: 'one-head', steps: 2 });
  const batch = toTensors(task.collate(features.slice(1, 2)));
  const some = Object.entries(namedParams(params)).filter(([name]) =>
    /(query|output|merge|norm)\.(weight|bias)/.test(name),
  );
  const total = (tensors) =>
    tf.addN(Object.values(task.forward(withParams(params, tensors), batch, createRandom(0)).losses));
  expectNumericGradients(total, Object.fromEntries(some.filter(([name]) => name.endsWith('weight'))), {
    samples: 1,
    tolerance: 5e-4,
  });
});

test('the labels never reach the outputs', async () => {
  const { task, params, batch } = await setUp({});
  const { label: _, keypoints: __, groups: ___, ...inputs } = batch;
  expectClose(task.forward(params, inputs).logits, task.forward(params, batch).logits, 0);
});
