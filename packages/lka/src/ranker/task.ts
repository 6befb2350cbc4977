import { MOST_SPLITS, type Part, type Readings } from '@adduce/calculator';
import { batchSequences, batchValues, maskPenalty, type NdArray } from '@adduce/nn';
import { type Labelled, scoreVerdicts, type Task } from '@adduce/trainer';
import { VERDICTS } from '@adduce/verdict';
import * as tf from '@tensorflow/tfjs';
import { type Option, OUTCOMES, optionsOf, partsOf, WEIGHTS } from './options.js';
import { outcomesOf } from './outcomes.js';

export interface RankerExample extends Labelled {
  options: Pick<Option, 'features' | 'part' | 'outcome'>[];
  /** The chance that the encoder gets such a claim right, which is what deferring to it earns. */
  fallback: number;
}

const [PARTS, CHOICES] = [1 + 2 * MOST_SPLITS, OUTCOMES.length + MOST_SPLITS];
const NO_OUTCOME = -1;
const TENSORS = { add: tf.add, multiply: tf.mul };

/** Searching is most of the work, so an example keeps its options, and nothing else of its readings. */
export function rankerExample(
  readings: Readings,
  rest: Omit<RankerExample, 'options'>,
  isWrong?: (option: Option) => boolean,
): RankerExample {
  const options = optionsOf(readings).map((option) => {
    const { features, part, outcome } = option;
    return { features, part, outcome: isWrong?.(option) ? NO_OUTCOME : outcome };
  });
  return { ...rest, options };
}

/**
 * Examples for a true claim and a false one that differ in a word or a number. They have one reading, which must hold for
 * the first and fail for the second, so any other is wrong even where it gives the right verdict.
 */
export function twinExamples(twins: [Readings, Readings], fallback: number): RankerExample[] {
  const outlines = ({ candidates }: Part, holds: boolean) =>
    candidates.flatMap((each) => (each.holds === holds ? each.outline : []));
  const [truths, falsehoods] = twins.map(partsOf);
  const right = truths.map((part, at) => {
    const twin = falsehoods[at];
    // One part of a claim may be the same in both.
    const isSame = part.text === twin?.text && at > 0;
    return new Set(outlines(part, true).filter((outline) => twin && outlines(twin, isSame).includes(outline)));
  });
  const isWrong = ({ candidate, part }: Option) => Boolean(candidate && !right[part]?.has(candidate.outline));
  return twins.map((readings, at) => rankerExample(readings, { label: VERDICTS[at], fallback }, isWrong));
}

/** Learns which reading a claim has from its verdict alone, by the total chance of the readings that give that verdict. */
export function rankerTask({ penalty = 1e-5 } = {}): Task<RankerExample, RankerExample, { weights: tf.Tensor }> {
  return {
    init: () => ({ weights: tf.zeros([WEIGHTS]) }),
    featurise: (example) => example,
    score: (predictions) => scoreVerdicts(predictions, VERDICTS),

    collate(batch) {
      const each = (key: 'part' | 'outcome') =>
        batchSequences(
          batch.map(({ options }) => options.map((option) => option[key])),
          'int32',
          -1,
        );
      const [parts, outcomes] = [each('part'), each('outcome')].map(({ padding: _, ...array }) => array);
      const rows = batch.flatMap(({ options }, example) =>
        options.map(({ features }, at) => ({ features, slot: example * parts.shape[1] + at })),
      );
      const size = rows.reduce((sum, { features }) => sum + features.length, 0);
      const [features, slots] = [new Int32Array(size), new Int32Array(size)];
      let from = 0;
      for (const row of rows) {
        features.set(row.features, from);
        slots.fill(row.slot, from, from + row.features.length);
        from += row.features.length;
      }
      const flat = (data: Int32Array): NdArray => ({ dtype: 'int32', shape: [size], data, axes: ['features'] });
      return {
        parts,
        outcomes,
        features: flat(features),
        slots: flat(slots),
        label: batchValues(batch.map(({ label }) => VERDICTS.indexOf(label))),
        fallback: batchValues(
          batch.map(({ fallback }) => fallback),
          'float32',
        ),
      };
    },

    forward({ weights }, batch) {
      const used = tf.gather(weights, batch.features);
      const scores = tf.reshape(
        tf.unsortedSegmentSum(used, batch.slots as tf.Tensor1D, batch.parts.size),
        batch.parts.shape,
      );
      const members = tf.transpose(tf.cast(tf.oneHot(batch.parts, PARTS), 'float32'), [0, 2, 1]);
      const chosen = tf.mul(tf.softmax(tf.add(tf.expandDims(scores, 1), maskPenalty(members))), members);
      const chances = tf.matMul(chosen, tf.cast(tf.oneHot(batch.outcomes, CHOICES), 'float32'));
      const cells = tf.unstack(tf.reshape(chances, [-1, PARTS * CHOICES]), 1);
      const outcomes = outcomesOf<tf.Tensor>(TENSORS, (part, outcome) => cells[part * CHOICES + outcome], MOST_SPLITS);

      const verdicts = tf.stack(outcomes.slice(0, 3), 1);
      const right = tf.sum(tf.mul(verdicts, tf.cast(tf.oneHot(batch.label, 3), 'float32')), 1);
      const likelihood = tf.add(tf.add(right, tf.mul(outcomes[3], batch.fallback)), 0.005);
      const size = tf.add(tf.zerosLike(right), tf.mul(tf.sum(tf.square(weights)), penalty));
      return {
        logits: tf.log(tf.add(verdicts, 1e-9)) as tf.Tensor2D,
        losses: { verdict: tf.neg(tf.log(likelihood)) as tf.Tensor1D, size: size as tf.Tensor1D },
      };
    },
  };
}
