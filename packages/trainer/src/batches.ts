import type { Target } from '@adduce/engine';
import { type Arrays, batchSequences, mapValues, rowOf, shuffled } from '@adduce/nn/arrays';
import type { Settings } from './settings.js';
import type { Task } from './task.js';

type Featuriser<Example, Features> = Pick<Task<Example, Features, unknown>, 'featurise' | 'length'>;

/** How many steps' examples are featurised, and sorted by length, at a time. */
const POOL_STEPS = 50;

export function chunks<T>(items: readonly T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, i) => items.slice(i * size, (i + 1) * size));
}

/** Featurises, then cuts into groups of like length. */
export async function groupByLength<Example, Features>(
  task: Featuriser<Example, Features>,
  examples: readonly Example[],
  size: number,
): Promise<Features[][]> {
  const features = await Promise.all(examples.map((example) => task.featurise(example)));
  const lengthOf = (item: Features) => task.length?.(item) ?? 0;
  features.sort((a, b) => lengthOf(a) - lengthOf(b));
  return chunks(features, size);
}

/** Yields each step's features, epoch after epoch without end. The order depends only on the seed, so `done` steps can be skipped. */
export async function* trainingSteps<Example, Features>(
  task: Featuriser<Example, Features>,
  examples: readonly Example[],
  { batchSize, accumulation, seed }: Settings,
  done = 0,
): AsyncGenerator<Features[]> {
  const stepSize = batchSize * accumulation;
  let skip = done;
  for (let epoch = 0; ; epoch++) {
    for (const [index, pool] of chunks(shuffled(examples, [seed, epoch]), POOL_STEPS * stepSize).entries()) {
      const steps = Math.ceil(pool.length / stepSize);
      if (skip < steps) yield* shuffled(await groupByLength(task, pool, stepSize), [seed, epoch, index]).slice(skip);
      skip = Math.max(0, skip - steps);
    }
  }
}

/** Pads a batch's sequences further, to a multiple of `step`. */
export function padLength(batch: Arrays, step: number): Arrays {
  return mapValues(batch, (array) => {
    const { dtype, shape, padding, axes } = array;
    if (padding === undefined || shape[1] % step === 0) return array;
    const extra = Array(step - (shape[1] % step)).fill(padding);
    const sequences = Array.from({ length: shape[0] }, (_, row) => [...rowOf(array, row), ...extra]);
    return { ...batchSequences(sequences, dtype, padding), axes };
  });
}

/** TensorFlow compiles and keeps kernels for each shape, with XLA on CUDA and oneDNN on the CPU, so it gets few. */
export function lengthStepFor({ engine, device }: Target): number {
  if (engine === 'onnx') return 1;
  // XLA gives up on a graph that it has compiled for more than ten shapes.
  return device === 'gpu' ? 64 : 4;
}
