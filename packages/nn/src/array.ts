import { InputError } from '@adduce/verdict';

interface Storage {
  float32: Float32Array;
  int32: Int32Array;
  bool: Uint8Array;
  uint8: Uint8Array;
}

export type DType = keyof Storage;

export const STORAGE = { float32: Float32Array, int32: Int32Array, bool: Uint8Array, uint8: Uint8Array } as const;

/** A tensor as plain data, in row-major order: what is stored in files and passed to an engine. */
export interface NdArray {
  dtype: DType;
  shape: number[];
  data: Storage[DType];
  /** Names for the leading axes, where their sizes vary from batch to batch. */
  axes?: string[];
  /** What fills a sequence out to the batch's length. */
  padding?: number;
}

export type Arrays = Record<string, NdArray>;

export function sizeOf(shape: readonly number[]): number {
  return shape.reduce((size, length) => size * length, 1);
}

export function bytesOf({ data }: Pick<NdArray, 'data'>): Uint8Array {
  return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
}

export function scalarArray(value: number): NdArray {
  return { dtype: 'float32', shape: [], data: Float32Array.of(value) };
}

/** One value an example, `[batch]`. */
export function batchValues(values: number[], dtype: DType = 'int32'): NdArray {
  return { dtype, shape: [values.length], data: new STORAGE[dtype](values), axes: ['batch'] };
}

/** One sequence an example, padded to the longest: `[batch, length]`. */
export function batchSequences(sequences: ArrayLike<number>[], dtype: DType = 'int32', padding = 0): NdArray {
  const length = sequences.reduce((longest, sequence) => Math.max(longest, sequence.length), 0);
  const data = new STORAGE[dtype](sequences.length * length).fill(padding);
  for (const [index, sequence] of sequences.entries()) data.set(sequence, index * length);
  return { dtype, shape: [sequences.length, length], data, axes: ['batch', 'length'], padding };
}

/** One list an example, each filled out with zeros to a fixed `size`: `[batch, size]`. */
export function batchRows(lists: ArrayLike<number>[], size: number, dtype: DType = 'int32'): NdArray {
  const data = new STORAGE[dtype](lists.length * size);
  for (const [index, list] of lists.entries()) data.set(list, index * size);
  return { dtype, shape: [lists.length, size], data, axes: ['batch'] };
}

/** A view of one example's values in a batch. */
export function rowOf({ shape, data }: NdArray, index: number): NdArray['data'] {
  const size = sizeOf(shape.slice(1));
  return data.subarray(index * size, (index + 1) * size);
}

/** Takes a stored tensor that must be there, in this shape. */
export function takeArray(arrays: Arrays, name: string, shape: number[]): NdArray {
  const array = arrays[name];
  if (!array) throw new InputError(`The weights lack ${name}.`);
  if (String(array.shape) !== String(shape)) {
    throw new InputError(`The weight ${name} has the shape [${array.shape}], where the model needs [${shape}].`);
  }
  return array;
}

export function mapValues<A, B>(record: Record<string, A>, map: (value: A, key: string) => B): Record<string, B> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value, key)]));
}

/** Cuts a list into runs of at most `most` bytes. A larger item is a run of its own. */
export function groupByBytes<T>(items: T[], bytesIn: (item: T) => number, most: number): T[][] {
  const groups: T[][] = [];
  let bytes = Number.POSITIVE_INFINITY;
  for (const item of items) {
    if (bytes + bytesIn(item) > most) {
      groups.push([]);
      bytes = 0;
    }
    groups[groups.length - 1].push(item);
    bytes += bytesIn(item);
  }
  return groups;
}
