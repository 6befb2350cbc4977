import { createRandom } from '@adduce/nn';
import * as tf from '@tensorflow/tfjs';
import { describe, expect, test } from 'vitest';
import { expectClose, expectNumericGradients, randomised } from '../../../tests/numeric.js';
import { add, attention, linear, mlp, softmax, weighted } from '../../../tests/plain.js';
import { AGGREGATORS, aggregateWith, initAggregator } from './index.js';

const [claim, table] = tf.unstack(createRandom(1).normal([2, 2, 3, 4]));
const lengths = [3, 2];
const options = { mask: tf.tensor([1, 1, 1, 1, 1, 0], [2, 3]), heads: 2 };

/** One token's state, from its two readings and the table readings of its example's real tokens. */
const BY_LOOPS = {
  aae({ merge, gate }, s, t) {
    const experts = [linear(merge, [...s, ...t]), s.map((x, i) => x * t[i]), add(s, t), s.map((x, i) => x - t[i])];
    return weighted(experts, softmax(mlp(gate, [...s, ...t])));
  },
  mlp: (params, s, t) => mlp(params, [...s, ...t]),
  attention: (params, s, _, tokens) => attention(params, s, tokens, 2),
  moe: ({ experts, gate }, s, t) =>
    weighted(
      experts.map((expert) => mlp(expert, [...s, ...t])),
      softmax(mlp(gate, [...s, ...t])),
    ),
};

describe.for(AGGREGATORS)('%s', (kind) => {
  const params = randomised(initAggregator(createRandom(0), 4, kind));

  test('matches plain loops', () => {
    const expected = table
      .arraySync()
      .map((tokens, example) =>
        claim
          .arraySync()
          [example].map((s, i) => BY_LOOPS[kind](params[kind], s, tokens[i], tokens.slice(0, lengths[example]))),
      );
    const { state, gate } = aggregateWith(params, claim, table, options);
    expectClose(state, tf.tensor(expected));
    expect(gate?.shape).toEqual(kind === 'aae' || kind === 'moe' ? [2, 3, 4] : undefined);
  });

  test('matches its numeric gradients', () => {
    const state = ({ params, claim, table }) => aggregateWith(params, claim, table, options).state;
    expectNumericGradients(state, { params, claim, table }, { samples: 4 });
  });
});
