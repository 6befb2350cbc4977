import { createRandom } from '@adduce/nn';
import * as tf from '@tensorflow/tfjs';
import { describe, expect, test } from 'vitest';
import { expectClose, expectNumericGradients, randomised, valuesOf } from '../../../tests/numeric.js';
import { add, attention, layerNorm } from '../../../tests/plain.js';
import { initInteraction, interact } from './index.js';

const SIDES = ['-cc-ttt', '-c-tt--'];
const maskOf = (side) => tf.tensor(SIDES.map((sides) => [...sides].map((each) => Number(each === side))));
const states = createRandom(1).normal([2, 7, 4]);
const options = {
  claimMask: maskOf('c'),
  tableMask: maskOf('t'),
  heads: 2,
  steps: 3,
  aggregate: (claim, table) => ({ state: tf.sub(claim, tf.mul(table, 0.5)) }),
};

/** Eq. 5 and 6 for one token. Only the query changes from step to step. */
function byLoops(params, tokens, sides, start, steps) {
  const on = (side) => tokens.filter((_, i) => sides[i] === side);
  let state = start;
  for (let step = 0; step < steps; step++) {
    const claim = attention(params.claim, state, on('c'), 2);
    const table = attention(params.table, claim, on('t'), 2);
    const update = claim.map((value, i) => value - table[i] / 2);
    state = params.norm ? layerNorm(params.norm, add(state, update)) : update;
  }
  return state;
}

describe.for([false, true])('with residual %s', (residual) => {
  const params = randomised(initInteraction(createRandom(0), 4, { residual }));

  test.for([0, 1, 3])('%i steps match plain loops', (steps) => {
    const expected = states
      .arraySync()
      .map((tokens, i) => tokens.map((x) => byLoops(params, tokens, SIDES[i], x, steps)));
    expect(Boolean(params.norm)).toBe(residual);
    expectClose(interact(params, states, { ...options, steps }).state, tf.tensor(expected));
  });

  test('it matches its numeric gradients', () => {
    const state = ({ params, states }) => interact(params, states, options).state;
    expectNumericGradients(state, { params, states }, { samples: 4 });
  });
});

const params = initInteraction(createRandom(0), 4);

test("each step's gate is passed on", () => {
  let step = 0;
  const aggregate = (state) => ({ state, gate: tf.scalar(step++) });
  expect(valuesOf(interact(params, states, { ...options, aggregate }).gates)).toEqual([0, 1, 2]);
  expect(interact(params, states, options).gates).toEqual([]);
});

test('dropout falls on the update', () => {
  const aggregate = (claim) => ({ state: tf.onesLike(claim) });
  const { state } = interact(params, states, {
    ...options,
    aggregate,
    dropout: { rate: 0.5, random: createRandom(0) },
  });
  expect(new Set(valuesOf(state))).toEqual(new Set([0, 2]));
});
