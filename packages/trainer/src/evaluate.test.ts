import { toTensors } from '@adduce/nn';
import { expect, test } from 'vitest';
import { expectClose, valuesOf } from '../../../tests/numeric.js';
import { mean } from '../../../tests/plain.js';
import { toyExamples, toyTask } from './fixtures/toy.js';
import { evaluate } from './index.js';

const task = toyTask({ rate: 0.5 });
const params = task.init(0);
const examples = toyExamples(37);
const logitsAlone = (example) => valuesOf(task.forward(params, toTensors(task.collate([example]))).logits);

test('accuracy is that of each example alone, with no dropout', async () => {
  const right = examples.map((example) =>
    Number(logitsAlone(example)[example.label] > logitsAlone(example)[1 - example.label]),
  );
  expect(await evaluate(task, params, examples)).toEqual({ accuracy: mean(right) });
});

test("a task's own score gets every example with its own outputs", async () => {
  function score(predictions) {
    for (const { features, outputs } of predictions) expectClose(outputs.logits, logitsAlone(features));
    return { accuracy: 1, seen: new Set(predictions.map(({ features }) => features.id)).size };
  }
  expect(await evaluate({ ...task, score }, params, examples, { batchSize: 5 })).toEqual({ accuracy: 1, seen: 37 });
});

test('it refuses no examples', async () => {
  await expect(evaluate(task, params, [])).rejects.toThrow('There are no examples to score.');
});
