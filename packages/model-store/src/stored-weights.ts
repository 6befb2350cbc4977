import type { EncoderConfig } from '@adduce/encoders';
import { type Arrays, dequantise, mapValues, type NdArray, rowOf, STORAGE, takeArray } from '@adduce/nn/arrays';
import { InputError } from '@adduce/verdict';
import { WORDS } from './layout.js';

/** A weight as it is stored: itself, or its codes and scales. */
function partsOf(stored: Arrays, name: string): Arrays {
  return Object.fromEntries(Object.entries(stored).filter(([key]) => key === name || key.startsWith(`${name}:`)));
}

/** One weight in float32, which must have this shape. */
export function weightOf(stored: Arrays, name: string, shape: number[]): NdArray {
  return takeArray(dequantise(partsOf(stored, name)), name, shape);
}

function takeRows(array: NdArray, rows: number[]): NdArray {
  const [count, width] = array.shape;
  const data = new STORAGE[array.dtype](rows.length * width);
  for (const [index, row] of rows.entries()) {
    if (row >= count) throw new InputError(`The weight ${WORDS} has ${count} rows, and so none for token ${row}.`);
    data.set(rowOf(array, row), index * width);
  }
  return { dtype: array.dtype, shape: [rows.length, width], data };
}

/** Makes the function from token ids to their embeddings. The table is most of a model, so only those rows are expanded. */
export function wordRows(stored: Arrays, { vocabulary, width }: EncoderConfig): (ids: number[]) => NdArray {
  const parts = partsOf(stored, WORDS);
  function lookUp(ids: number[]): NdArray {
    const rows = mapValues(parts, (part) => takeRows(part, ids));
    return weightOf(rows, WORDS, [ids.length, width]);
  }
  // A table that is missing or too small is refused now, and not at the first claim.
  lookUp([vocabulary - 1]);
  return lookUp;
}

/**
 * Makes the function that gives a batch `words`, the embeddings that it reads, and renumbers its token ids to match: every
 * input named `ids` or `….ids`. The table then stays out of the engine.
 */
export function wordLookUp(stored: Arrays, config: EncoderConfig): (batch: Arrays) => Arrays {
  const lookUp = wordRows(stored, config);
  return (batch) => {
    const rows = new Map<number, number>();
    const rowFor = (id: number) => rows.get(id) ?? rows.set(id, rows.size).size - 1;
    const renumbered = mapValues(batch, (array, name) =>
      /(?:^|\.)ids$/.test(name) ? { ...array, data: array.data.map(rowFor) } : array,
    );
    return { ...renumbered, words: lookUp([...rows.keys()]) };
  };
}
