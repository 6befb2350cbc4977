import { type DType, fromBfloat16, fromFloat16, type NdArray, STORAGE, sizeOf } from '@adduce/nn/arrays';

/** How one of PyTorch's storage classes is read, as a type that we compute in. */
export interface StorageType {
  bytes: number;
  dtype: DType;
  decode(buffer: ArrayBuffer): ArrayLike<number>;
}

export interface Storage {
  key: string;
  type: StorageType;
  length: number;
}

/** A tensor is a view of a storage, which other tensors may share. */
export interface View {
  storage: Storage;
  offset: number;
  shape: number[];
  strides: number[];
}

export const STORAGE_TYPES = new Map<string, StorageType>([
  ['FloatStorage', { bytes: 4, dtype: 'float32', decode: (buffer) => new Float32Array(buffer) }],
  ['DoubleStorage', { bytes: 8, dtype: 'float32', decode: (buffer) => new Float64Array(buffer) }],
  ['HalfStorage', { bytes: 2, dtype: 'float32', decode: fromFloat16 }],
  ['BFloat16Storage', { bytes: 2, dtype: 'float32', decode: fromBfloat16 }],
  ['LongStorage', { bytes: 8, dtype: 'int32', decode: (buffer) => Array.from(new BigInt64Array(buffer), Number) }],
  ['IntStorage', { bytes: 4, dtype: 'int32', decode: (buffer) => new Int32Array(buffer) }],
  ['ByteStorage', { bytes: 1, dtype: 'uint8', decode: (buffer) => new Uint8Array(buffer) }],
  ['BoolStorage', { bytes: 1, dtype: 'bool', decode: (buffer) => new Uint8Array(buffer) }],
]);

/** A view's values in row-major order. They share the storage's memory if they already lie so. */
export function arrayOf({ storage, offset, shape, strides }: View, values: NdArray['data']): NdArray {
  const { dtype } = storage.type;
  const size = sizeOf(shape);
  const last = shape.reduce((index, length, axis) => index + (length - 1) * strides[axis], offset);
  const counts = [offset, ...shape, ...strides].every((count) => Number.isInteger(count) && count >= 0);
  if (!counts || (size > 0 && !(last < values.length))) throw new Error('a tensor lies outside its storage');
  if (shape.every((length, axis) => length === 1 || strides[axis] === sizeOf(shape.slice(axis + 1)))) {
    return { dtype, shape, data: values.subarray(offset, offset + size) };
  }

  const data = new STORAGE[dtype](size);
  let filled = 0;
  function copy(axis: number, start: number): void {
    if (axis === shape.length) data[filled++] = values[start];
    else for (let i = 0; i < shape[axis]; i++) copy(axis + 1, start + i * strides[axis]);
  }
  copy(0, offset);
  return { dtype, shape, data };
}
