import { type AggregatorParams, aggregateWith, balanceLoss, initAggregator } from '@adduce/aae';
import {
  type AlignmentParams,
  alignmentLosses,
  type InteractionParams,
  initAlignment,
  initInteraction,
  interact,
  keypointProbabilities,
  type Views,
} from '@adduce/alignment';
import { contrastiveLoss } from '@adduce/contrastive';
import { type EncoderParams, encode } from '@adduce/encoders';
import { crossEntropy, dropout, initMlp, type MlpParams, maskedMean, mlp, type Random, type Tensors } from '@adduce/nn';
import * as tf from '@tensorflow/tfjs';
import type { LkaConfig } from './config.js';

/** A part that the configuration leaves out has no parameters. */
export interface LkaParams {
  encoder: EncoderParams;
  interaction?: InteractionParams;
  aggregator?: AggregatorParams;
  alignment?: AlignmentParams;
  classifier: MlpParams;
}

export interface LkaOutput {
  /** `[B, labels]`. */
  logits: tf.Tensor2D;
  /** Each token's probability of being a keypoint, `[B, M]`. */
  keypoints?: tf.Tensor2D;
  views: Views;
  gates: tf.Tensor3D[];
}

const HEAD_WIDTH = 64;

export function initLka(config: LkaConfig, encoder: EncoderParams, random: Random): LkaParams {
  const { width } = config.encoder;
  return {
    encoder,
    interaction: config.steps ? initInteraction(random, width, config) : undefined,
    aggregator: config.steps ? initAggregator(random, width, config.aggregator) : undefined,
    alignment: config.alignment === 'none' ? undefined : initAlignment(random, width, config.alignment),
    classifier: initMlp(random, config.pooling ? 2 * width : width, width, config.labels.length),
  };
}

/** LKA's Figure 2: encode the claim with the table, let the two interact, then find keypoints and classify. */
export function forwardLka(params: LkaParams, config: LkaConfig, batch: Tensors, random?: Random): LkaOutput {
  const { mask, claimMask, tableMask } = batch;
  const { interaction, aggregator, alignment } = params;
  const noise = random && { rate: config.dropout, random };
  const heads = config.encoder.width % HEAD_WIDTH ? config.encoder.heads : config.encoder.width / HEAD_WIDTH;

  const states = encode(params.encoder, config.encoder, batch, noise);
  const { state: last, gates } =
    interaction && aggregator
      ? interact(interaction, states, {
          claimMask,
          tableMask,
          heads,
          steps: config.steps,
          aggregate: (claim, table) => aggregateWith(aggregator, claim, table, { mask, heads }),
          dropout: noise,
        })
      : { state: states, gates: [] };
  const views = { last, table: states };

  const first = tf.squeeze<tf.Tensor2D>(tf.slice(states, [0, 0, 0], [-1, 1, -1]), [1]);
  const summary = config.pooling ? tf.concat([maskedMean<tf.Tensor2D>(last, mask), first], 1) : first;
  const own = mlp(params.classifier, dropout(summary, noise));
  const logits = config.calculator
    ? tf.add<tf.Tensor2D>(tf.mul(own, config.classifierWeight), tf.mul(batch.prior, config.rankerWeight))
    : own;
  const keypoints =
    alignment && config.alignment !== 'none' ? keypointProbabilities(alignment, views, config.alignment) : undefined;
  return { logits, keypoints, views, gates };
}

/** The weighted terms of eq. 20, each `[B]`. */
export function lkaLosses(
  params: LkaParams,
  config: LkaConfig,
  batch: Tensors,
  { logits, views, gates }: LkaOutput,
  random: Random,
): Record<string, tf.Tensor1D> {
  const { mask, tableMask, keypoints: labels, groups } = batch;
  const { alignment: kind, tolerance } = config;
  const losses: Record<string, tf.Tensor1D> = { verdict: crossEntropy(logits, batch.label) };
  if (params.alignment && kind !== 'none') {
    const terms = alignmentLosses(params.alignment, views, { labels, mask, tableMask, random, tolerance, kind });
    for (const [name, term] of Object.entries(terms)) losses[name] = tf.mul(term, config.alignmentWeight);
  }
  if (config.contrastiveWeight) {
    losses.contrastive = tf.mul(contrastiveLoss(views.table, groups, random, config.margin), config.contrastiveWeight);
  }
  if (gates.length) losses.balance = tf.mul(balanceLoss(gates, mask), config.balanceWeight);
  return losses;
}
