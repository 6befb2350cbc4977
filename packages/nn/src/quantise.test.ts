import { InputError } from '@adduce/verdict';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { dequantise, quantise } from './arrays.js';

const matrix = (values, rows = 1) => ({
  dtype: 'float32',
  shape: [rows, values.length / rows],
  data: Float32Array.from(values),
});

test('4-bit codes are as worked by hand, the low nibble first', () => {
  const stored = quantise({ w: matrix([-4, 1, 0.7, 3.9, ...Array(28).fill(0)]) }, () => 4);
  expect([...stored['w:scales'].data]).toEqual([0.5]);
  expect([...stored['w:q4'].data]).toEqual([0xa0, 0xf9, ...Array(14).fill(0x88)]);
  expect([...dequantise(stored).w.data.slice(0, 5)]).toEqual([-4, 1, 0.5, 3.5, 0]);
});

describe.for([
  { bits: 4, block: 32 },
  { bits: 8, block: 128 },
])('in $bits bits', ({ bits, block }) => {
  const round = (w) => dequantise(quantise({ w }, () => bits)).w;
  const forMatrices = (check) => {
    const values = fc.array(fc.integer({ min: -1000, max: 1000 }), { minLength: 4 * block, maxLength: 4 * block });
    // Each block has its own magnitude, so that one scale for a whole row would fail.
    const matrices = values.map((list) =>
      matrix(
        list.map((x, i) => x / 37 ** Math.floor(i / block)),
        2,
      ),
    );
    fc.assert(fc.property(matrices, check), { seed: 1, numRuns: 30 });
  };

  test('the error is at most half a level, or one level opposite the extreme', () => {
    forMatrices((w) => {
      const { data, shape } = round(w);
      expect(shape).toEqual(w.shape);
      for (let start = 0; start < data.length; start += block) {
        const values = [...w.data.subarray(start, start + block)];
        const extreme = Math.max(...values.map(Math.abs));
        const level = extreme / 2 ** (bits - 1);
        const limit = (value) => 1.001 * (Math.abs(value) > extreme - level / 2 ? level : level / 2);
        expect(values.filter((value, i) => !(Math.abs(data[start + i] - value) <= limit(value)))).toEqual([]);
      }
    });
  });

  test('quantising again stores the same bytes', () => {
    forMatrices((w) => {
      expect(quantise({ w: round(w) }, () => bits)).toEqual(quantise({ w }, () => bits));
    });
  });

  test('a block of zeros stays zero', () => {
    const { data } = round(matrix([...Array(block).fill(0), ...Array(block).fill(3)]));
    expect([...data].map(Math.abs)).toEqual([...Array(block).fill(0), ...Array(block).fill(3)]);
  });
});

test('vectors, ragged rows and what is not asked for are kept', () => {
  const whole = matrix(Array(128).fill(0.3));
  const arrays = { vector: { ...whole, shape: [128] }, ragged: matrix(Array(130).fill(0.3)), spared: whole };
  const stored = quantise(arrays, (name) => (name === 'spared' ? undefined : 8));
  expect(stored).toEqual(arrays);
  expect(dequantise(stored)).toEqual(arrays);
});

test('codes without their scales are refused', () => {
  const { 'w:scales': _, ...codes } = quantise({ w: matrix(Array(32).fill(1)) }, () => 4);
  expect(() => dequantise(codes)).toThrow(new InputError('The weights lack w:scales.'));
});

test.for([Number.NaN, Number.POSITIVE_INFINITY])('%f is refused, and not stored as a plausible weight', (value) => {
  expect(() => quantise({ w: matrix([value, ...Array(31).fill(1)]) }, () => 4)).toThrow(/w holds .* not finite/);
});
