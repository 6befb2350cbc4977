import { type Dropout, dropout, initMlp, type MlpParams, maskPenalty, mlp, type Random } from '@adduce/nn';
import * as tf from '@tensorflow/tfjs';

export interface HeadParams {
  /** Reads the claim's summary: to three logits for the grounded head, and to one for the other. */
  classifier: MlpParams;
  /** Reads one pair of a fact and the claim, as an NLI head does: to supported, refuted and unknown. */
  reader?: MlpParams;
}

export interface Judgement {
  /** `[B, 3]`. */
  logits: tf.Tensor2D;
  /** Each fact's log odds of supporting, and of refuting, against saying nothing: `[B, F, 2]`. */
  votes?: tf.Tensor;
}

export interface Pairs {
  /** `[B, F, D]` and `[B, F]`. */
  states: tf.Tensor;
  present: tf.Tensor;
}

export function initHead(
  random: Random,
  sizes: { summary: number; hidden: number; classes: number; pair?: number },
): HeadParams {
  const { summary, hidden, classes, pair } = sizes;
  return {
    classifier: initMlp(random, summary, hidden, classes),
    reader: pair ? initMlp(random, pair, pair, 3) : undefined,
  };
}

/**
 * The classifier's logits, plus the facts' votes. Votes are pooled by log-sum-exp, so one fact can settle a claim, and a
 * fact that says nothing about it adds little. A head with one logit never answers `unknown`.
 */
export function judge(
  { classifier, reader }: HeadParams,
  summary: tf.Tensor2D,
  pairs?: Pairs,
  noise?: Dropout,
): Judgement {
  const own = mlp(classifier, dropout(summary, noise));
  const logits =
    own.shape[1] === 3
      ? own
      : tf.add<tf.Tensor2D>(
          tf.pad(own, [
            [0, 0],
            [0, 2],
          ]),
          maskPenalty(tf.tensor1d([1, 1, 0])),
        );
  if (!reader || !pairs) return { logits };

  const [sides, silence] = tf.split(mlp(reader, dropout(pairs.states, noise)), [2, 1], 2);
  const votes = tf.sub(sides, silence);
  const cast = tf.add(votes, tf.expandDims(maskPenalty(pairs.present), 2));
  const pooled = tf.mul(tf.logSumExp(cast, 1), tf.max(pairs.present, 1, true));
  return {
    logits: tf.add(
      logits,
      tf.pad(pooled, [
        [0, 0],
        [0, 1],
      ]),
    ),
    votes,
  };
}
