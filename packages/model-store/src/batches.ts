import type { Program } from '@adduce/engine/run';
import { type Arrays, mapValues, type NdArray, rowOf } from '@adduce/nn/arrays';

export interface Batching<Input> {
  size: number;
  length(input: Input): number;
  collate(inputs: Input[]): Arrays;
}

/** Runs inputs of like length together, and gives each one's row of every output, in the inputs' order. */
export async function runInBatches<Input>(
  program: Program,
  inputs: Input[],
  { size, length, collate }: Batching<Input>,
): Promise<Record<string, NdArray['data']>[]> {
  const order = [...inputs.keys()].sort((a, b) => length(inputs[a]) - length(inputs[b]));
  const rows: Record<string, NdArray['data']>[] = [];
  for (let start = 0; start < order.length; start += size) {
    const batch = order.slice(start, start + size);
    const outputs = await program.run(collate(batch.map((index) => inputs[index])));
    for (const [row, index] of batch.entries()) rows[index] = mapValues(outputs, (output) => rowOf(output, row));
  }
  return rows;
}
