import { expect, it } from 'vitest';
import { arrayOf, STORAGE_TYPES } from './storage.js';

it('widens every float16 exactly', () => {
  const halves = Uint16Array.from({ length: 2 ** 16 }, (_, bits) => bits);
  const expected = Float32Array.from(halves, (bits) => {
    const [exponent, fraction] = [(bits >> 10) & 31, (bits & 1023) / 1024];
    const finite = exponent ? 2 ** (exponent - 15) * (1 + fraction) : 2 ** -14 * fraction;
    return (bits >> 15 ? -1 : 1) * (exponent < 31 ? finite : fraction ? NaN : Infinity);
  });
  const widened = STORAGE_TYPES.get('HalfStorage').decode(halves.buffer);
  expect(expected.findIndex((value, bits) => !Object.is(value, widened[bits]))).toBe(-1);
});

it.each([
  [1, [2, 3], [3, 1]],
  [0, [2, 2], [1, 5]],
  [-1, [2], [1]],
  [0, [2, 3], [3]],
])('refuses a view that lies outside its storage (%#)', (offset, shape, strides) => {
  const storage = { key: '0', type: STORAGE_TYPES.get('FloatStorage'), length: 6 };
  expect(() => arrayOf({ storage, offset, shape, strides }, new Float32Array(6))).toThrow('outside its storage');
});
