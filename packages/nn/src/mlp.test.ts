import { test } from 'vitest';
import { expectClose, expectNumericGradients, randomised } from '../../../tests/numeric.js';
import * as plain from '../../../tests/plain.js';
import { createRandom, initMlp, mlp } from './index.js';

const params = randomised(initMlp(createRandom(0), 3, 5, 2));
const x = createRandom(1).normal([4, 3]);

test('it matches plain loops', () => {
  expectClose(
    mlp(params, x),
    x.arraySync().map((row) => plain.mlp(params, row)),
  );
});

test('it matches its numeric gradients', () => {
  expectNumericGradients(({ params, x }) => mlp(params, x), { params, x });
});
