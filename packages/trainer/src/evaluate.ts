import { compile, DEFAULT_TARGET, type Target } from '@adduce/engine';
import { mapValues, rowOf } from '@adduce/nn';
import { InputError } from '@adduce/verdict';
import { groupByLength, lengthStepFor, padLength } from './batches.js';
import type { Prediction, Scores, Task } from './task.js';

/** Scores fixed parameters on some examples, with no dropout. */
export async function evaluate<Example, Features, Params>(
  task: Task<Example, Features, Params>,
  params: Params,
  examples: readonly Example[],
  { batchSize = 16, target = DEFAULT_TARGET }: { batchSize?: number; target?: Target } = {},
): Promise<Scores> {
  if (!examples.length) throw new InputError('There are no examples to score.');
  const batches = await groupByLength(task, examples, batchSize);
  const program = await compile(
    (batch) => {
      const { logits, outputs } = task.forward(params, batch);
      return { ...outputs, logits };
    },
    task.collate(batches[0]),
    target,
  );
  const predictions: Prediction<Features>[] = [];
  try {
    for (const batch of batches) {
      const results = await program.run(padLength(task.collate(batch), lengthStepFor(target)));
      predictions.push(
        ...batch.map((features, row) => ({ features, outputs: mapValues(results, (array) => rowOf(array, row)) })),
      );
    }
  } finally {
    await program.dispose();
  }
  if (task.score) return task.score(predictions);
  const right = predictions.filter(({ features, outputs: { logits } }) => {
    const { label } = task.collate([features]);
    if (!label) throw new Error('@adduce/trainer: evaluate needs the task to have `score`, or its batches a `label`.');
    return logits.indexOf(Math.max(...logits)) === label.data[0];
  });
  return { accuracy: right.length / predictions.length };
}
