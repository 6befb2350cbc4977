import { binaryDivergence, initMlp, type MlpParams, maskedMean, mlp, type Random, stopGradient } from '@adduce/nn';
import * as tf from '@tensorflow/tfjs';
import { ALIGNMENT_VARIANTS, type AlignmentKind, type AlignmentVariant } from './variants.js';

/** The interaction network's last state, and the encoder's states. Each is `[B, M, D]`. */
export type Views = Record<'last' | 'table', tf.Tensor3D>;

export interface AlignmentParams {
  regular: MlpParams;
  /** A vector for each view tells the one head which it is seeing, since it must answer them oppositely. */
  adversarial?: { head: MlpParams; views: Record<keyof Views, tf.Tensor> };
}

export interface AlignmentOptions {
  /** `[B, M]`: 1 on keypoints. */
  labels: tf.Tensor;
  /** `[B, M]`: 1 on real tokens. */
  mask: tf.Tensor;
  /** `[B, M]`: 1 on the table's tokens. */
  tableMask: tf.Tensor;
  random: Random;
  /** The deviation of the noise that softens the labels: β. */
  tolerance?: number;
  kind?: AlignmentKind;
}

export function initAlignment(random: Random, width: number, kind: AlignmentKind = 'dual'): AlignmentParams {
  const head = () => initMlp(random, width, Math.ceil(width / 2), 1);
  const view = () => tf.tidy(() => tf.mul(random.normal([width]), 0.5));
  const regular = head();
  if (!('adversarial' in ALIGNMENT_VARIANTS[kind])) return { regular };
  return { regular, adversarial: { head: head(), views: { last: view(), table: view() } } };
}

const logitsOf = (head: MlpParams, states: tf.Tensor) => tf.squeeze(mlp(head, states), [2]);

/** Each token's probability of being a keypoint (LKA eq. 7), `[B, M]`, from the view that the head was trained on. */
export function keypointProbabilities(
  params: AlignmentParams,
  views: Views,
  kind: AlignmentKind = 'dual',
): tf.Tensor2D {
  return tf.sigmoid(logitsOf(params.regular, views[ALIGNMENT_VARIANTS[kind].regular[0]])) as tf.Tensor2D;
}

/** Eq. 9: adds the size of a Gaussian draw to each of the two classes, and normalises. */
export function softenLabels(labels: tf.Tensor, random: Random, tolerance: number): tf.Tensor {
  const noisy = (hard: tf.Tensor) => tf.add(hard, tf.mul(tf.abs(random.normal(labels.shape)), tolerance));
  const keypoint = noisy(labels);
  return tf.div(keypoint, tf.add(keypoint, noisy(tf.sub(1, labels))));
}

/** The regular (eq. 10) and adversarial (eq. 13) losses of each example, `[B]`. */
export function alignmentLosses(
  params: AlignmentParams,
  views: Views,
  { labels, mask, tableMask, random, tolerance = 0.1, kind = 'dual' }: AlignmentOptions,
): { regular: tf.Tensor1D; adversarial?: tf.Tensor1D } {
  const variant: AlignmentVariant = ALIGNMENT_VARIANTS[kind];
  const masks = { last: mask, table: tableMask };
  const divergence = (view: keyof Views, targets: tf.Tensor, logits: tf.Tensor) =>
    maskedMean(binaryDivergence(targets, logits), masks[view]);

  const soft = softenLabels(labels, random, tolerance);
  const regular = tf.addN(variant.regular.map((view) => divergence(view, soft, logitsOf(params.regular, views[view]))));
  const stances = variant.adversarial;
  if (!stances || !params.adversarial) return { regular };

  const { head, views: vectors } = params.adversarial;
  const targets = { last: stopGradient(keypointProbabilities(params, views, kind)), table: labels };
  const terms = (['last', 'table'] as const).map((view) => {
    const target = stances[view] === 'oppose' ? tf.sub(1, targets[view]) : targets[view];
    return divergence(view, target, logitsOf(head, tf.add(views[view], vectors[view])));
  });
  return { regular, adversarial: tf.addN(terms) };
}
