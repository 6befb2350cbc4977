import { type FileHandle, open } from 'node:fs/promises';
import { writeAtomically } from '@adduce/files';
import { InputError } from '@adduce/verdict';
import { type Arrays, bytesOf, type DType, type NdArray, STORAGE, sizeOf } from './array.js';
import { fromBfloat16, fromFloat16 } from './half.js';

export interface Safetensors {
  arrays: Arrays;
  metadata: Record<string, string>;
}

interface Entry {
  dtype: string;
  shape: number[];
  data_offsets: [number, number];
}

const CODES: Record<DType, string> = { float32: 'F32', int32: 'I32', bool: 'BOOL', uint8: 'U8' };
const MAX_HEADER_BYTES = 100_000_000;

/** Types that we don't compute in, and how each is widened or narrowed to one that we do. */
const CONVERSIONS = new Map<string, [DType, (buffer: ArrayBuffer) => NdArray['data']]>([
  ['I64', ['int32', (buffer) => Int32Array.from(new BigInt64Array(buffer), Number)]],
  ['F16', ['float32', fromFloat16]],
  ['BF16', ['float32', fromBfloat16]],
]);

export async function writeSafetensors(
  path: string,
  arrays: Arrays,
  metadata: Safetensors['metadata'] = {},
): Promise<void> {
  // Widest types first, so that every tensor is aligned for readers that map the file.
  const entries = Object.entries(arrays).sort(([, a], [, b]) => b.data.BYTES_PER_ELEMENT - a.data.BYTES_PER_ELEMENT);
  const header: Record<string, unknown> = { __metadata__: metadata };
  let offset = 0;
  for (const [name, { dtype, shape, data }] of entries) {
    header[name] = { dtype: CODES[dtype], shape, data_offsets: [offset, offset + data.byteLength] };
    offset += data.byteLength;
  }
  const json = Buffer.from(JSON.stringify(header));
  const head = Buffer.alloc(8 + Math.ceil(json.length / 8) * 8, ' ');
  head.writeBigUInt64LE(BigInt(head.length - 8));
  json.copy(head, 8);
  await writeAtomically(path, [head, ...entries.map(([, array]) => bytesOf(array))]);
}

export async function readSafetensors(path: string): Promise<Safetensors> {
  const file = await open(path).catch((cause) => {
    throw new InputError(`Cannot open ${path} (${cause.code}).`, { cause });
  });
  try {
    return await parse(file);
  } catch (cause) {
    throw new InputError(`${path} is not a whole safetensors file: ${(cause as Error).message}.`, { cause });
  } finally {
    await file.close();
  }
}

async function parse(file: FileHandle): Promise<Safetensors> {
  const { size } = await file.stat();
  async function read(start: number, end: number): Promise<ArrayBuffer> {
    if (!(start >= 0 && end <= size)) throw new Error('it is cut short');
    const bytes = new Uint8Array(end - start);
    await file.read(bytes, 0, bytes.length, start);
    return bytes.buffer;
  }

  const start = 8 + Number(new BigUint64Array(await read(0, 8))[0]);
  if (start > MAX_HEADER_BYTES) throw new Error('it has no header');
  const { __metadata__: metadata = {}, ...entries } = JSON.parse(Buffer.from(await read(8, start)).toString());
  const arrays: [string, NdArray][] = [];
  for (const [name, { dtype, shape, data_offsets }] of Object.entries<Entry>(entries)) {
    const array = { shape, ...decode(dtype, await read(start + data_offsets[0], start + data_offsets[1])) };
    if (array.data.length !== sizeOf(shape)) throw new Error(`${name} does not fill its shape`);
    arrays.push([name, array]);
  }
  return { arrays: Object.fromEntries(arrays), metadata };
}

function decode(code: string, buffer: ArrayBuffer): Omit<NdArray, 'shape'> {
  const dtype = (Object.keys(CODES) as DType[]).find((key) => CODES[key] === code);
  if (dtype) return { dtype, data: new STORAGE[dtype](buffer) };
  const conversion = CONVERSIONS.get(code);
  if (!conversion) throw new Error(`its type ${code} is not one that adduce reads`);
  return { dtype: conversion[0], data: conversion[1](buffer) };
}
