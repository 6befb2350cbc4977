// A verifier of your own, from adduce's parts. It sets the words that a claim shares with a table against those that
// it doesn't, and lets the aggregation experts decide. The first run downloads MiniLM (90 MB).
import { fileURLToPath } from 'node:url';
import { aggregate, initAae } from '@adduce/aae';
import { contrastiveLoss } from '@adduce/contrastive';
import { batchTokens, encode, loadEncoder } from '@adduce/encoders';
import { compile } from '@adduce/engine';
import { findKeypoints, labelKeypoints, labelTokens } from '@adduce/keypoints';
import { batchSequences, batchValues, createRandom, crossEntropy, initLinear, linear, maskedMean } from '@adduce/nn';
import { readTable } from '@adduce/readers';
import { cellAddress, flattenTable, pruneTable, spanOfTokens } from '@adduce/tables';
import { train } from '@adduce/trainer';
import * as tf from '@tensorflow/tfjs';

const LABELS = ['supported', 'refuted'];
const { config, params: encoder, tokenizer } = await loadEncoder('sentence-transformers/all-MiniLM-L6-v2');

const task = {
  init(seed) {
    const random = createRandom(seed);
    return { encoder, aae: initAae(random, config.width), head: initLinear(random, config.width, LABELS.length) };
  },
  // Only the encoder's last layer is tuned, and gently.
  rateOf: (name) => (name.startsWith('encoder.layers.5.') ? 0.05 : name.startsWith('encoder.') ? 0 : 1),

  async featurise({ claim, table, label }) {
    const style = 'labelled';
    const flat = flattenTable(table, { style, selection: pruneTable(claim, table, { style, budget: 32 }) });
    const { ids, types, segments, offsets } = await tokenizer.encode(claim, flat.text);
    const offsetsIn = (text) => offsets.map((offset, token) => (segments[token] === text ? offset : [0, 0]));
    const shared = labelTokens(offsetsIn(0), findKeypoints(claim, flat).claim);
    const unshared = segments.map((text, token) => Number(text === 0 && !shared[token]));
    // The claim is one group and each column is another; -1 is none.
    const groups = spanOfTokens(offsetsIn(1), flat).map((span, token) => span?.group ?? (segments[token] ? -1 : 0));
    return { ids, types, shared, unshared, groups, label: LABELS.indexOf(label) };
  },

  collate(batch) {
    const all = (key) => batch.map((features) => features[key]);
    return {
      ...batchTokens(batch),
      shared: batchSequences(all('shared'), 'float32'),
      unshared: batchSequences(all('unshared'), 'float32'),
      groups: batchSequences(all('groups'), 'int32', -1),
      label: batchValues(all('label')),
    };
  },

  forward(params, batch, random) {
    const states = encode(params.encoder, config, batch, random && { rate: 0.1, random });
    const meanOf = (mask) => tf.expandDims(maskedMean(states, mask), 1);
    const { state } = aggregate(params.aae, meanOf(batch.shared), meanOf(batch.unshared));
    const logits = linear(params.head, tf.squeeze(state, [1]));
    if (!random) return { logits, losses: {} };
    const structure = tf.mul(contrastiveLoss(states, batch.groups, random), 0.1);
    return { logits, losses: { verdict: crossEntropy(logits, batch.label), structure } };
  },
};

const table = await readTable(fileURLToPath(new URL('offices.csv', import.meta.url)));
// Lisbon, the first row, is held out.
const examples = table.rows.slice(1).flatMap(([office, , staff]) => [
  { claim: `${office} has ${staff} staff.`, table, label: 'supported' },
  { claim: `${office} has ${Number(staff) + 3} staff.`, table, label: 'refuted' },
]);
const { params } = await train(task, { examples, settings: { epochs: 8, batchSize: 5, learningRate: 2e-3 } });

const inputsOf = async (example) => task.collate([await task.featurise(example)]);
const predict = (batch) => ({ probabilities: tf.softmax(task.forward(params, batch).logits) });
const program = await compile(predict, await inputsOf(examples[0]));

/** @type {import('@adduce/verdict').Verifier<import('@adduce/tables').Table>} */
const verifier = {
  async verify(claim, table) {
    const [supported, refuted] = (await program.run(await inputsOf({ claim, table }))).probabilities.data;
    const probabilities = { supported, refuted, unknown: 0 };
    const verdict = supported > refuted ? 'supported' : 'refuted';
    const cells = labelKeypoints(claim, table).table.filter(({ role }) => role === 'cell');
    const evidence = cells.map(({ row, column, text }) => {
      return { type: 'cell', row, column, address: cellAddress(table, row, column), text, weight: 1 };
    });
    return { claim, verdict, confidence: probabilities[verdict], probabilities, basis: 'table', evidence };
  },
  async *verifyAll(items) {
    for await (const { id, claim, source } of items) yield { id, ...(await this.verify(claim, source)) };
  },
};

console.log(await verifier.verify('Lisbon has 42 staff.', table));
await program.dispose();
