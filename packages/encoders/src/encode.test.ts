import { createRandom, namedParams, toTensors } from '@adduce/nn';
import * as tf from '@tensorflow/tfjs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { fixture, largestErrors, readFixture } from '../fixtures/compare.js';
import { batchTokens, encode, encodeFirst, encoderConfigSchema, initEncoder, loadEncoder } from './index.js';

describe.each(['bert', 'contriever', 'roberta', 'deberta-v1', 'deberta-v3'])('%s', async (name) => {
  const encoder = await loadEncoder(fixture(name));
  const { config, params } = encoder;
  const statesOf = (rows, noise?) => {
    const batch = batchTokens(rows.map((ids) => ({ ids, types: ids.map(() => 0) })));
    return tf.tidy(() => encode(params, config, toTensors(batch), noise).arraySync());
  };

  it('matches PyTorch in outputs and gradients', async () => {
    const errors = await largestErrors(encoder, readFixture(`${name}/reference.json`));
    for (const [what, error] of Object.entries(errors)) expect(error, what).toBeLessThan(1e-4);
  });

  it('gives the same states whatever the padding and the batch mates', () => {
    const row = fc.array(fc.nat(config.vocabulary - 1), { minLength: 1, maxLength: 20, size: 'max' });
    const unchanged = fc.property(row, row, row, (ids, before, after) => {
      const together = statesOf([before, ids, after])[1].flat();
      const alone = statesOf([ids])[0].flat();
      expect(Math.max(...alone.map((value, i) => Math.abs(value - together[i])))).toBeLessThan(1e-5);
    });
    fc.assert(unchanged, { seed: 1, numRuns: 8 });
  });

  it("gives the first token's state alone", () => {
    const rows = [
      [1, 5, 7, 2],
      [1, 6],
    ];
    const batch = toTensors(batchTokens(rows.map((ids) => ({ ids, types: ids.map(() => 0) }))));
    const expected = statesOf(rows).flatMap(([first]) => first);
    expect([...encodeFirst(params, config, batch).dataSync()]).toEqual(
      expected.map((value) => expect.closeTo(value, 5)),
    );
  });

  it('takes inputs up to its limit, and no longer', () => {
    expect(
      statesOf([Array(config.positions).fill(5)])
        .flat(2)
        .every(Number.isFinite),
    ).toBe(true);
    expect(() => statesOf([Array(config.positions + 1).fill(5)])).toThrow(`at most ${config.positions} tokens`);
  });

  it('draws dropout from the seed', () => {
    const dropped = (seed) => statesOf([[5, 6, 7]], { rate: 0.3, random: createRandom(seed) });
    expect(dropped(1)).toEqual(dropped(1));
    expect(dropped(1)).not.toEqual(dropped(2));
  });

  it('can be rebuilt from its stored configuration', () => {
    const shapes = (tree) => Object.entries(namedParams(tree)).map(([path, { shape }]) => [path, shape]);
    expect(shapes(initEncoder(encoderConfigSchema.parse(JSON.parse(JSON.stringify(config)))))).toEqual(shapes(params));
  });
});
