import { type Arrays, dequantise, mapValues, type NdArray, rowOf, STORAGE, takeArray } from '@adduce/nn/arrays';
import { InputError } from '@adduce/verdict';
import type { LkaConfig } from './config.js';

const WORDS = 'encoder.embeddings.words';

/** A weight as it is stored: itself, or its codes and scales. */
function partsOf(stored: Arrays, name: string): Arrays {
  return Object.fromEntries(Object.entries(stored).filter(([key]) => key === name || key.startsWith(`${name}:`)));
}

/** One weight in float32, which must have this shape. */
export function weightOf(stored: Arrays, name: string, shape: number[]): NdArray {
  return takeArray(dequantise(partsOf(stored, name)), name, shape);
}

function takeRows(array: NdArray, rows: NdArray['data']): NdArray {
  const [count, width] = array.shape;
  const data = new STORAGE[array.dtype](rows.length * width);
  for (const [index, row] of rows.entries()) {
    if (row >= count) throw new InputError(`The weight ${WORDS} has ${count} rows, and so none for token ${row}.`);
    data.set(rowOf(array, row), index * width);
  }
  return { dtype: array.dtype, shape: [rows.length, width], data };
}

/**
 * Makes the function from token ids, `[B, M]`, to their embeddings, `[B, M, D]`. The table is most of a model, so it
 * stays as it is stored and out of the engine, and only the rows that a batch reads are ever expanded.
 */
export function wordLookUp(stored: Arrays, { encoder: { vocabulary, width } }: LkaConfig): (ids: NdArray) => NdArray {
  const parts = partsOf(stored, WORDS);
  function lookUp({ shape, data }: NdArray): NdArray {
    const rows = mapValues(parts, (part) => takeRows(part, data));
    return { ...weightOf(rows, WORDS, [data.length, width]), shape: [...shape, width] };
  }
  // A table that is missing or too small is refused now, and not at the first claim.
  lookUp({ dtype: 'int32', shape: [1], data: Int32Array.of(vocabulary - 1) });
  return lookUp;
}
