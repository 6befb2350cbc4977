import { batchTokens, encode } from '@adduce/encoders';
import { createRandom, mlp, namedParams, toTensors, withParams } from '@adduce/nn';
import * as tf from '@tensorflow/tfjs';
import { expect, test } from 'vitest';
import { expectClose, expectNumericGradients, randomised } from '../../../tests/numeric.js';
import * as plain from '../../../tests/plain.js';
import { COMPACT, encoder, GRAPH, PASSAGES, smallDecker } from './fixtures/small.js';
import { initHead, judge } from './heads.js';
import { deckerTask } from './task.js';

const EXAMPLES = [
  { claim: 'A whale is a fish.', sources: { passages: PASSAGES, graph: GRAPH }, label: 'refuted' },
  { claim: 'xq', sources: { graph: GRAPH }, label: 'supported' },
  { claim: 'Tea is hot.', sources: { passages: [{ text: 'Tea is.', source: 'a' }], graph: GRAPH }, label: 'supported' },
];

async function batchOf(model, examples) {
  const task = deckerTask(model);
  return toTensors(task.collate(await Promise.all(examples.map((example) => task.featurise(example)))));
}
const logitsOf = async (model, examples) =>
  deckerTask(model)
    .forward(model.params, await batchOf(model, examples))
    .logits.arraySync();
const shaken = (model) => ({
  ...model,
  params: { ...randomised(model.params, 1, 0.3), encoder: model.params.encoder },
});

test("a head adds the log-sum-exp of the present facts' votes to its classifier's logits", () => {
  const random = createRandom(0);
  const head = randomised(initHead(random, { summary: 4, hidden: 3, classes: 3, pair: 5 }));
  const [summary, states] = [random.normal([2, 4]), random.normal([2, 3, 5])];
  const { logits } = judge(head, summary, {
    states,
    present: tf.tensor([
      [1, 0, 1],
      [0, 0, 0],
    ]),
  });

  const own = summary.arraySync().map((row) => plain.mlp(head.classifier, row));
  const read = [0, 2].map((fact) => plain.mlp(head.reader, states.arraySync()[0][fact]));
  const vote = (side) => Math.log(plain.sum(read.map((each) => Math.exp(each[side] - each[2]))));
  expectClose(logits, [...plain.add(own[0], [vote(0), vote(1), 0]), ...own[1]]);
});

test("the paper's one logit gives binary cross-entropy", async () => {
  const model = smallDecker({});
  const { logits, losses } = deckerTask(model).forward(model.params, await batchOf(model, EXAMPLES));
  const chances = logits.arraySync().map(([logit]) => plain.sigmoid(logit));
  expectClose(
    losses.verdict,
    [1 - chances[0], chances[1], chances[2]].map((chance) => -Math.log(chance)),
  );
});

test('untrained, it answers on one fact as the NLI encoder does', async () => {
  const tokens = toTensors(batchTokens([await encoder.tokenizer.encode('Tea is.', 'Tea is hot.')]));
  const first = tf.slice(encode(encoder.params, encoder.config, tokens), [0, 0, 0], [1, 1, -1]);
  const [refuted, supported, unknown] = mlp(encoder.nli.classifier, first).dataSync();
  const [logits] = await logitsOf(smallDecker(), EXAMPLES.slice(2));
  expectClose(plain.softmax(logits), plain.softmax([supported, refuted, unknown]));
});

test.each([
  ['compact', COMPACT],
  ['paper', {}],
  ['max', { pooling: 'max' }],
])('%s: batch mates and spare room change nothing', async (_, options) => {
  const model = shaken(smallDecker(options));
  const roomy = { ...model, config: { ...model.config, facts: 5, concepts: 7 } };
  const together = await logitsOf(roomy, EXAMPLES);
  for (const [index, example] of EXAMPLES.entries())
    expectClose(plain.softmax(together[index]), plain.softmax((await logitsOf(model, [example]))[0]));
});

test('only the grounded head can answer unknown, and refuses no label', async () => {
  const model = shaken(smallDecker());
  const [bound, free] = (await logitsOf(model, EXAMPLES)).map((logits) => plain.softmax(logits)[2]);
  expect([bound > 0, free]).toEqual([true, 0]);
  await expect(deckerTask(model).featurise({ ...EXAMPLES[1], label: 'unknown' })).rejects.toThrow(
    'knows only supported and refuted',
  );
});

test('the offset lowers the logit of unknown, but not in training', async () => {
  const [plainModel, offset] = [0, 2].map((unknownOffset) => smallDecker({ ...COMPACT, unknownOffset, dropout: 0 }));
  const [[expected], [lowered]] = [await logitsOf(plainModel, [EXAMPLES[0]]), await logitsOf(offset, [EXAMPLES[0]])];
  expectClose(lowered, plain.add(expected, [0, 0, -2]));
  expectClose(
    deckerTask(offset).forward(offset.params, await batchOf(offset, [EXAMPLES[0]]), createRandom(0)).logits,
    expected,
  );
});

test("the graph's and the heads' gradients are right", async () => {
  const model = shaken(smallDecker({ ...COMPACT, graphLayers: 1 }));
  const batch = await batchOf(model, EXAMPLES);
  const names = /^(graph\.(narrow|concept|layers\.0|fusion\.key)\.weights?|\w+\.reader\.output\.weight)$/;
  const inputs = Object.fromEntries(Object.entries(namedParams(model.params)).filter(([name]) => names.test(name)));
  expect(Object.keys(inputs)).toHaveLength(6);
  expectNumericGradients(
    (own) => deckerTask(model).forward(withParams(model.params, own), batch).losses.verdict,
    inputs,
    { samples: 2 },
  );
});
