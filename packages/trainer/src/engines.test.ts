import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DEFAULT_TARGET } from '@adduce/engine';
import { batchSequences, batchValues, paramsToArrays } from '@adduce/nn';
import { afterAll, describe, expect, test } from 'vitest';
import { isAvailable, TARGETS } from '../../engine/src/fixtures/targets.js';
import { padLength } from './batches.js';
import { NOISY, toyTask } from './fixtures/toy.js';
import { train } from './index.js';

const root = await mkdtemp(join(tmpdir(), 'adduce-engines-'));
afterAll(() => rm(root, { recursive: true }));

const valuesOf = ({ params }) => Object.values(paramsToArrays(params)).flatMap(({ data }) => [...data]);
const largestGap = (a, b) => Math.max(...a.map((value, index) => Math.abs(value - b[index])));

async function stopThenResume(task, first, second) {
  const out = await mkdtemp(join(root, 'run-'));
  const stop = new AbortController();
  const onStep = ({ step }) => step === 5 && stop.abort();
  expect((await train(task, { ...NOISY.options, out, target: first, onStep, signal: stop.signal })).step).toBe(5);
  return valuesOf(await train(task, { ...NOISY.options, out, target: second, resume: true }));
}

for (const target of TARGETS.filter(({ engine, device }) => engine !== 'onnx' || device !== 'cpu')) {
  describe.runIf(await isAvailable(target))(`${target.engine} ${target.device} ${target.precision}`, () => {
    test('a resumed run ends with the weights of an unbroken one', async () => {
      const unbroken = valuesOf(await train(NOISY.task, { ...NOISY.options, target }));
      const gap = largestGap(await stopThenResume(NOISY.task, target, target), unbroken);
      // A GPU adds up an embedding's gradients in whatever order its threads arrive.
      expect(gap).toBeLessThanOrEqual(target.device === 'gpu' ? 1e-5 : 0);
    });

    // No dropout, since engines pad to different lengths, and so draw different masks.
    test.each(['to', 'from'])('a checkpoint carries %s the default engine', async (direction) => {
      const expected = valuesOf(await train(toyTask(), NOISY.options));
      const order = direction === 'to' ? [target, DEFAULT_TARGET] : [DEFAULT_TARGET, target];
      const gap = largestGap(await stopThenResume(toyTask(), ...order), expected);
      expect(gap).toBeLessThan(target.precision === 'float32' ? 1e-4 : 2e-2);
    });
  });
}

test('a batch is padded further with its own padding', () => {
  const batch = { groups: batchSequences([[1, 2, 3], [4]], 'int32', -1), label: batchValues([0, 1]) };
  const { groups, label } = padLength(batch, 4);
  expect([groups.shape, [...groups.data]]).toEqual([
    [2, 4],
    [1, 2, 3, -1, 4, -1, -1, -1],
  ]);
  expect(label).toBe(batch.label);
});
