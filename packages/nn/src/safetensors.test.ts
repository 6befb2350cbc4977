import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { InputError } from '@adduce/verdict';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { emptyFolder } from '../../../tests/example.js';
import { readSafetensors, STORAGE, sizeOf, writeSafetensors } from './arrays.js';

const FROM_PYTHON = fileURLToPath(new URL('../fixtures/types.safetensors', import.meta.url));

test('any arrays and metadata come back as they were written', async (context) => {
  const path = join(emptyFolder(context), 'a.safetensors');
  const array = fc
    .tuple(fc.constantFrom(...Object.keys(STORAGE)), fc.array(fc.nat(3), { maxLength: 3 }), fc.nat(99))
    .map(([dtype, shape, first]) => {
      // A view into a larger buffer, as an engine may return.
      const data = STORAGE[dtype].from({ length: sizeOf(shape) + 1 }, (_, i) => first + i / 2).subarray(1);
      return { dtype, shape, data };
    });
  const text = fc.string({ unit: 'grapheme' });
  const property = fc.asyncProperty(fc.dictionary(text, array), fc.dictionary(text, text), async (arrays, metadata) => {
    await writeSafetensors(path, arrays, metadata);
    expect(await readSafetensors(path)).toEqual({ arrays, metadata });
  });
  await fc.assert(property, { seed: 1, numRuns: 25 });
});

test('the layout is the standard one, with every tensor aligned', async (context) => {
  const path = join(emptyFolder(context), 'a.safetensors');
  await writeSafetensors(path, {
    flag: { dtype: 'uint8', shape: [1], data: Uint8Array.of(7) },
    value: { dtype: 'float32', shape: [], data: Float32Array.of(1) },
  });
  const bytes = readFileSync(path);
  const start = 8 + Number(bytes.readBigUInt64LE());
  expect(start % 8).toBe(0);
  expect(JSON.parse(bytes.toString('utf8', 8, start))).toMatchObject({
    value: { dtype: 'F32', shape: [], data_offsets: [0, 4] },
    flag: { dtype: 'U8', shape: [1], data_offsets: [4, 5] },
  });
  expect(bytes.toString('hex', start)).toBe('0000803f07');
});

test("it reads a file from Python's safetensors, converting F16, BF16 and I64", async () => {
  const floats = (...values) => ({ dtype: 'float32', shape: [values.length], data: Float32Array.from(values) });
  expect(await readSafetensors(FROM_PYTHON)).toEqual({
    metadata: { writer: 'python' },
    arrays: {
      f32: { ...floats(1.5, -2, 0.25, 8), shape: [2, 2] },
      f16: floats(1, -2.5, 65504, 2 ** -24, 0, Number.NEGATIVE_INFINITY, Number.NaN),
      bf16: floats(1, -2.5, 2 ** 100, 0.15625),
      i64: { dtype: 'int32', shape: [1, 3], data: Int32Array.of(0, -7, 2 ** 31 - 1) },
      bool: { dtype: 'bool', shape: [3], data: Uint8Array.of(1, 0, 1) },
    },
  });
});

const whole = readFileSync(FROM_PYTHON);
const edited = (from, to) => Buffer.from(whole.toString('latin1').replace(from, to), 'latin1');

test.for([
  ['empty', Buffer.alloc(0), 'cut short'],
  ['cut in its header', whole.subarray(0, 40), 'cut short'],
  ['one byte short', whole.subarray(0, -1), 'cut short'],
  ['text', 'version 1 of a large file pointer', 'no header'],
  ['of another type', edited('"I64"', '"F64"'), 'F64'],
  ['wrong about a shape', edited('[2,2]', '[2,3]'), 'f32 does not fill its shape'],
])('a file that is %s is refused by name', async ([, bytes, cause], context) => {
  const path = join(emptyFolder(context), 'bad.safetensors');
  writeFileSync(path, bytes);
  const error = await readSafetensors(path).catch((error) => error);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(path);
  expect(error.message).toContain(cause);
});

test('a missing file is refused by name', async () => {
  await expect(readSafetensors('absent.safetensors')).rejects.toThrow('Cannot open absent.safetensors (ENOENT).');
});
