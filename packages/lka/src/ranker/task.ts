import { MOST_SPLITS } from '@adduce/calculator';
import { batchRows, batchSequences, maskPenalty, type NdArray } from '@adduce/nn';
import { scoreVerdicts, type Task } from '@adduce/trainer';
import { VERDICTS } from '@adduce/verdict';
import * as tf from '@tensorflow/tfjs';
import type { Ragged, RankerExample } from './examples.js';
import { OUTCOMES, WEIGHTS } from './options.js';
import { outcomesOf } from './outcomes.js';

const [PARTS, CHOICES] = [1 + 2 * MOST_SPLITS, OUTCOMES.length + MOST_SPLITS];
const TENSORS = { add: tf.add, multiply: tf.mul };
/** Some labels are wrong, so no example may cost more than this chance does. */
const FLOOR = 0.02;

const vector = (data: Int32Array, axis: string): NdArray => ({
  dtype: 'int32',
  shape: [data.length],
  data,
  axes: [axis],
});

/** A batch's lists as one: each value, moved on by its example's `shifts`, and its list's number, from its `starts`. */
function joined(batch: Ragged[], axis: string, starts: number[], shifts: number[] = []): [NdArray, NdArray] {
  const size = batch.reduce((sum, { values }) => sum + values.length, 0);
  const [all, lists] = [new Int32Array(size), new Int32Array(size)];
  let at = 0;
  for (const [example, { values, lengths }] of batch.entries()) {
    const shift = shifts[example] ?? 0;
    for (let own = 0; own < values.length; own++) all[at + own] = values[own] + shift;
    for (let list = 0; list < lengths.length; list++)
      for (const end = at + lengths[list]; at < end; at++) lists[at] = starts[example] + list;
  }
  return [vector(all, axis), vector(lists, axis)];
}

/** Learns which reading a claim has from its verdict alone, by the total chance of the readings that give that verdict. */
export function rankerTask({ penalty = 1.2e-5 } = {}): Task<RankerExample, RankerExample, { weights: tf.Tensor }> {
  return {
    init: () => ({ weights: tf.zeros([WEIGHTS]) }),
    featurise: (example) => example,
    score: (predictions) => scoreVerdicts(predictions, VERDICTS),

    collate(batch) {
      const [parts, outcomes] = (['parts', 'outcomes'] as const).map((key) => {
        const { padding: _, ...array } = batchSequences(
          batch.map((example) => example[key]),
          'int32',
          -1,
        );
        return array;
      });
      const firsts = [0];
      for (const { groups } of batch) firsts.push(firsts[firsts.length - 1] + groups.lengths.length);
      const [features, groupOf] = joined(
        batch.map(({ groups }) => groups),
        'features',
        firsts,
      );
      const starts = batch.map((_, example) => example * parts.shape[1]);
      const [members, optionOf] = joined(
        batch.map((example) => example.members),
        'members',
        starts,
        firsts,
      );
      const credit = batchRows(
        batch.map((example) => example.credit),
        OUTCOMES.length,
        'float32',
      );
      // It is there for its size alone.
      const groups = vector(new Int32Array(firsts[batch.length]), 'groups');
      return { parts, outcomes, features, groupOf, members, optionOf, groups, credit };
    },

    forward({ weights }, batch) {
      const sumBy = (values: tf.Tensor, lists: tf.Tensor, { size }: tf.Tensor) =>
        tf.unsortedSegmentSum(values, lists as tf.Tensor1D, size);
      const groups = sumBy(tf.gather(weights, batch.features), batch.groupOf, batch.groups);
      const scores = tf.reshape(
        sumBy(tf.gather(groups, batch.members), batch.optionOf, batch.parts),
        batch.parts.shape,
      );
      const members = tf.transpose(tf.cast(tf.oneHot(batch.parts, PARTS), 'float32'), [0, 2, 1]);
      const chosen = tf.mul(tf.softmax(tf.add(tf.expandDims(scores, 1), maskPenalty(members))), members);
      const chances = tf.matMul(chosen, tf.cast(tf.oneHot(batch.outcomes, CHOICES), 'float32'));
      const cells = tf.unstack(tf.reshape(chances, [-1, PARTS * CHOICES]), 1);
      const outcomes = outcomesOf<tf.Tensor>(TENSORS, (part, outcome) => cells[part * CHOICES + outcome], MOST_SPLITS);

      const likelihood = tf.add(tf.sum(tf.mul(tf.stack(outcomes, 1), batch.credit), 1), FLOOR);
      const size = tf.add(tf.zerosLike(likelihood), tf.mul(tf.sum(tf.square(weights)), penalty));
      return {
        logits: tf.log(tf.add(tf.stack(outcomes.slice(0, 3), 1), 1e-9)) as tf.Tensor2D,
        losses: { verdict: tf.neg(tf.log(likelihood)) as tf.Tensor1D, size: size as tf.Tensor1D },
      };
    },
  };
}
