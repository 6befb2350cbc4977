import { createRandom } from '@adduce/nn';
import * as tf from '@tensorflow/tfjs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { expectClose, valuesOf } from '../../../tests/numeric.js';
import { drawTriplets } from './index.js';

const draw = (groups, seed) => drawTriplets(tf.tensor(groups, undefined, 'int32'), createRandom(seed));

test('an anchor gets a positive and a negative that are neither itself nor special, or is skipped', () => {
  const example = fc.array(fc.integer({ min: -1, max: 3 }), { minLength: 6, maxLength: 6 });
  const property = fc.property(fc.array(example, { minLength: 1, maxLength: 3 }), fc.nat(), (batch, seed) => {
    const triplets = draw(batch, seed);
    for (const [row, groups] of batch.entries()) {
      const [positives, negatives, valid] = ['positives', 'negatives', 'valid'].map(
        (key) => triplets[key].arraySync()[row],
      );
      for (const [anchor, group] of groups.entries()) {
        const others = [...groups.keys()].filter((token) => token !== anchor && groups[token] >= 0);
        const same = others.filter((token) => groups[token] === group);
        const different = others.filter((token) => groups[token] !== group);
        expect(valid[anchor]).toBe(Number(same.length > 0 && different.length > 0));
        if (!valid[anchor]) continue;
        expect(same).toContain(positives[anchor]);
        expect(different).toContain(negatives[anchor]);
      }
    }
  });
  fc.assert(property, { seed: 1, examples: [[[[-1, -1, 0, 0, 0, -1]], 0]] });
});

test('every pair of a positive and a negative is equally likely', () => {
  const { positives, negatives } = draw(Array(4000).fill([0, -1, 0, 1, 0, 2, 2]), 0);
  const [positive, negative] = [positives, negatives].map((drawn) => drawn.arraySync().map(([first]) => first));
  const shares = [2, 4].flatMap((p) =>
    [3, 5, 6].map((n) => positive.filter((each, i) => each === p && negative[i] === n).length / 4000),
  );
  expectClose(shares, Array(6).fill(1 / 6), 0.02);
});

test('the seed decides the draw', () => {
  const positives = (seed) => valuesOf(draw([[0, 0, 0, 0, 0, 1, 1, 1, 1, 1]], seed).positives);
  expect(positives([0, 1])).toEqual(positives([0, 1]));
  expect(positives([0, 1])).not.toEqual(positives([0, 2]));
});
