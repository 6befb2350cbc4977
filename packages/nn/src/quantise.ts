import { InputError } from '@adduce/verdict';
import { type Arrays, type NdArray, takeArray } from './array.js';

export type Bits = 4 | 8;

const CODES = /:q([48])$/;
const BLOCK: Record<Bits, number> = { 4: 32, 8: 128 };

/**
 * Stores matrices in fewer bits, with one scale for each block of a row. `name` becomes `name:q4` or `name:q8`
 * (unsigned codes, the low nibble first) and `name:scales`. Vectors, and rows that are not whole blocks, are kept.
 * Quantising what was dequantised loses nothing more.
 */
export function quantise(arrays: Arrays, bitsFor: (name: string) => Bits | undefined): Arrays {
  const stored: Arrays = {};
  for (const [name, array] of Object.entries(arrays)) {
    const bits = bitsFor(name);
    if (!bits || array.shape.length !== 2 || array.shape[1] % BLOCK[bits] !== 0) stored[name] = array;
    else [stored[`${name}:q${bits}`], stored[`${name}:scales`]] = encode(name, array, bits);
  }
  return stored;
}

export function dequantise(stored: Arrays): Arrays {
  const arrays: Arrays = {};
  for (const [key, array] of Object.entries(stored)) {
    const bits = Number(CODES.exec(key)?.[1]) as Bits;
    const name = key.replace(CODES, '');
    if (bits) {
      const [rows, bytes] = array.shape;
      arrays[name] = decode(array, takeArray(stored, `${name}:scales`, [rows, (bytes * 8) / bits / BLOCK[bits]]), bits);
    } else if (!key.endsWith(':scales')) arrays[key] = array;
  }
  return arrays;
}

function encode(name: string, { shape: [rows, width], data }: NdArray, bits: Bits): [NdArray, NdArray] {
  const block = BLOCK[bits];
  const zero = 2 ** (bits - 1);
  const codes = new Uint8Array((data.length * bits) / 8);
  const scales = new Float32Array(data.length / block);
  for (let start = 0; start < data.length; start += block) {
    let extreme = 0;
    for (let i = start; i < start + block; i++) if (Math.abs(data[i]) > Math.abs(extreme)) extreme = data[i];
    // The scale is signed so that the extreme lands on code 0, the one level that has no mirror image.
    const scale = extreme / -zero;
    scales[start / block] = scale;
    for (let i = start; i < start + block; i++) {
      if (!Number.isFinite(data[i])) throw new InputError(`The weight ${name} holds a value that is not finite.`);
      const code = scale === 0 ? zero : Math.min(2 * zero - 1, Math.round(data[i] / scale) + zero);
      if (bits === 8) codes[i] = code;
      else codes[i >> 1] |= code << (4 * (i & 1));
    }
  }
  return [
    { dtype: 'uint8', shape: [rows, (width * bits) / 8], data: codes },
    { dtype: 'float32', shape: [rows, width / block], data: scales },
  ];
}

function decode({ shape: [rows, bytes], data: codes }: NdArray, { data: scales }: NdArray, bits: Bits): NdArray {
  const data = new Float32Array((codes.length * 8) / bits);
  const block = BLOCK[bits];
  for (let start = 0; start < data.length; start += block) {
    const scale = scales[start / block];
    if (bits === 8) for (let i = start; i < start + block; i++) data[i] = (codes[i] - 128) * scale;
    else for (let i = start; i < start + block; i++) data[i] = (((codes[i >> 1] >> (4 * (i & 1))) & 15) - 8) * scale;
  }
  return { dtype: 'float32', shape: [rows, (bytes * 8) / bits], data };
}
