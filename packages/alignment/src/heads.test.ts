import { createRandom, gradientsOf, namedParams } from '@adduce/nn';
import * as tf from '@tensorflow/tfjs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { expectAllClose, expectClose, expectNumericGradients, randomised, valuesOf } from '../../../tests/numeric.js';
import { add, divergence, mean, mlp, sigmoid } from '../../../tests/plain.js';
import { ALIGNMENT_VARIANTS, alignmentLosses, initAlignment, keypointProbabilities, softenLabels } from './index.js';

const [last, table] = tf.unstack(createRandom(1).normal([2, 2, 5, 4]));
const views = { last, table };
const batch = {
  labels: tf.tensor([0, 1, 0, 1, 0, 1, 0, 1, 0, 0], [2, 5]),
  mask: tf.tensor([1, 1, 1, 1, 1, 1, 1, 1, 0, 0], [2, 5]),
  tableMask: tf.tensor([0, 0, 1, 1, 1, 0, 1, 1, 0, 0], [2, 5]),
};
const paramsFor = (kind) => randomised(initAlignment(createRandom(0), 4, kind));
const lossesOf = (params, views, kind) => alignmentLosses(params, views, { ...batch, random: createRandom(2), kind });

/** Table 4, as the terms on the last state and on the table's states. */
const TABLE_4 = {
  'last-only': { last: ['f'], table: [] },
  'table-only': { last: [], table: ['f'] },
  'one-head': { last: ['f'], table: ['f'] },
  'both-agree': { last: ['f', 'f′'], table: ['f′'] },
  'both-oppose': { last: ['f', '↑f′'], table: ['↑f′'] },
  swapped: { last: ['f', '↑f′'], table: ['f′'] },
  dual: { last: ['f', 'f′'], table: ['↑f′'] },
};

const predict = (head, x) => sigmoid(mlp(head, x)[0]);

function byLoops({ regular, adversarial }, kind) {
  const soft = softenLabels(batch.labels, createRandom(2), 0.1).arraySync();
  const losses = {};
  for (const [view, terms] of Object.entries(TABLE_4[kind])) {
    const masks = (view === 'last' ? batch.mask : batch.tableMask).arraySync();
    for (const term of terms) {
      const means = views[view].arraySync().map((tokens, example) => {
        const each = tokens.map((x, token) => {
          if (term === 'f') return divergence(soft[example][token], predict(regular, x));
          const target = view === 'last' ? predict(regular, x) : batch.labels.arraySync()[example][token];
          const answer = predict(adversarial.head, add(x, adversarial.views[view].arraySync()));
          return divergence(term === '↑f′' ? 1 - target : target, answer);
        });
        return mean(each.filter((_, token) => masks[example][token]));
      });
      const name = term === 'f' ? 'regular' : 'adversarial';
      losses[name] = add(losses[name] ?? [0, 0], means);
    }
  }
  return losses;
}

test('the variants are the seven of Table 4, and the default is the last', () => {
  expect(Object.keys(ALIGNMENT_VARIANTS)).toEqual(Object.keys(TABLE_4));
  expectAllClose(lossesOf(paramsFor(), views), byLoops(paramsFor(), 'dual'));
});

describe.for(Object.keys(TABLE_4))('%s', (kind) => {
  const params = paramsFor(kind);

  test('its losses and probabilities match plain loops', () => {
    expectAllClose(lossesOf(params, views, kind), byLoops(params, kind));
    const tokens = (kind === 'table-only' ? table : last).arraySync();
    const expected = tokens.map((each) => each.map((x) => predict(params.regular, x)));
    expectClose(keypointProbabilities(params, views, kind), tf.tensor(expected));
  });

  test('its losses match their numeric gradients', () => {
    const precise = { tolerance: 3e-4, samples: 3 };
    const { regular, adversarial } = params;
    expectNumericGradients(
      ({ regular, views }) => lossesOf({ regular }, views, kind).regular,
      { regular, views },
      precise,
    );
    if (!adversarial) return;
    // A difference would also move the regular prediction, so that is made the same for every state.
    const constant = { ...regular, hidden: { ...regular.hidden, weight: tf.zerosLike(regular.hidden.weight) } };
    const loss = ({ adversarial, views }) => lossesOf({ regular: constant, adversarial }, views, kind).adversarial;
    expectNumericGradients(loss, { adversarial, views }, precise);
  });
});

test('the adversarial loss sends no gradient to the regular head', () => {
  const params = paramsFor('dual');
  const gradients = gradientsOf(() => tf.sum(lossesOf(params, views).adversarial), namedParams(params));
  for (const [name, gradient] of Object.entries(gradients)) {
    expect(valuesOf(gradient).some(Boolean), name).toBe(name.startsWith('adversarial.'));
  }
});

test('labels are softened as worked by hand', () => {
  const draws = [tf.tensor([1, -2]), tf.tensor([-3, 0.5])];
  expectClose(softenLabels(tf.tensor([1, 0]), { normal: () => draws.shift() }, 0.1), [1.1 / 1.4, 0.2 / 1.25]);
});

test('soft labels are probabilities on the side of their label, and exact with no tolerance', () => {
  const property = fc.property(fc.nat(), (seed) => {
    const soft = softenLabels(batch.labels, createRandom(seed), 0.1);
    expect(valuesOf(soft).every((value) => value > 0 && value < 1)).toBe(true);
    expectClose(tf.round(soft), batch.labels, 0);
    expectClose(softenLabels(batch.labels, createRandom(seed), 0), batch.labels, 0);
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});
