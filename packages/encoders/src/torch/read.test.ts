import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { mapValues } from '@adduce/nn/arrays';
import { InputError } from '@adduce/verdict';
import fc from 'fast-check';
import { afterAll, describe, expect, it } from 'vitest';
import { fixture, readFixture } from '../../fixtures/compare.js';
import { readTorchWeights } from './read.js';

const folder = mkdtempSync(join(tmpdir(), 'adduce-torch-'));
afterAll(() => rmSync(folder, { recursive: true }));

async function refusalOf(bytes) {
  writeFileSync(join(folder, 'model.bin'), bytes);
  const error = await readTorchWeights(join(folder, 'model.bin')).catch((error) => error);
  expect(error).toBeInstanceOf(InputError);
  return error.message;
}

describe.each(['zip', 'legacy'])('the %s format', (format) => {
  const path = fixture(`torch/${format}.bin`);

  it('gives the values that PyTorch saved, in every type and layout', async () => {
    const arrays = await readTorchWeights(path);
    const plain = mapValues(arrays, ({ shape, data }) => ({ shape, data: [...data] }));
    expect(plain).toEqual(readFixture('torch/expected.json'));
    expect(arrays.tied.data.buffer).toBe(arrays.block.data.buffer);
  });

  it('refuses any other object', async () => {
    const message = await refusalOf(readFileSync(fixture(`torch/${format}-object.bin`)));
    expect(message).toMatch(/model.bin cannot be read as PyTorch weights: it asks for "fractions.Fraction"/);
  });

  it('refuses a file that is cut short, wherever the cut', async () => {
    const bytes = readFileSync(path);
    const refused = fc.asyncProperty(fc.integer({ min: 15, max: bytes.length - 1 }), async (length) => {
      expect(await refusalOf(bytes.subarray(0, length))).toMatch(/: it is cut short\.$/);
    });
    await fc.assert(refused, { seed: 1, numRuns: 100 });
  });
});

it('refuses what is not a dictionary of tensors', async () => {
  expect(await refusalOf(readFileSync(fixture('torch/list.bin')))).toMatch('not a dictionary of tensors');
  expect(await refusalOf('version 1\nsize 1625000000\n')).toMatch('does not start as the files of torch.save do');
  expect(await refusalOf('')).toMatch('does not start as');
});
