import { InputError, likeliest, probabilitiesOf, type Verdict } from '@adduce/verdict';
import type { Prediction, Scores } from './task.js';

export interface Labelled {
  label: Verdict;
  /** The data set that it is from, where there are several or the set has no `unknown`. It is only for scoring. */
  set?: { name: string; labels: readonly Verdict[] };
}

const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** `pairs` are [predicted, actual]. */
export function f1(pairs: boolean[][]): number {
  const hits = pairs.filter(([predicted, actual]) => predicted && actual).length;
  const misses = pairs.filter(([predicted, actual]) => predicted !== actual).length;
  return hits ? (2 * hits) / (2 * hits + misses) : 0;
}

/**
 * Scores a model whose logits are for `labels`; `more` adds its own scores of one data set. With several sets, each
 * score is their mean, and each set's own follow as `name.accuracy` and so on.
 */
export function scoreVerdicts<Features extends Labelled>(
  predictions: Prediction<Features>[],
  labels: readonly Verdict[],
  more?: (set: Prediction<Features>[]) => Record<string, number>,
): Scores {
  const names = [...new Set(predictions.map(({ features }) => features.set?.name))];
  const sets = names.map((name) => predictions.filter(({ features }) => features.set?.name === name));
  const scores = sets.map((set): Scores => ({ ...scoreSet(set, labels), ...more?.(set) }));
  if (scores.length === 1) return scores[0];
  const means = Object.keys(scores[0]).map((key) => [key, mean(scores.map((each) => each[key]))]);
  const own = scores.flatMap((each, set) =>
    Object.entries(each).map(([key, value]) => [`${names[set]}.${key}`, value]),
  );
  return Object.fromEntries([...means, ...own]);
}

function scoreSet(predictions: Prediction<Labelled>[], labels: readonly Verdict[]): Scores {
  const choices = predictions[0].features.set?.labels ?? labels;
  const answers = predictions.map(({ features, outputs }) => {
    const probabilities = probabilitiesOf(outputs.logits, labels);
    const chosen = likeliest(probabilities, choices);
    return {
      actual: features.label,
      chosen,
      confidence: probabilities[chosen] / choices.reduce((sum, label) => sum + probabilities[label], 0),
      free: likeliest(probabilities, labels),
    };
  });
  const seen = choices.filter((label) => answers.some(({ chosen, actual }) => chosen === label || actual === label));
  return {
    accuracy: mean(answers.map(({ chosen, actual }) => Number(chosen === actual))),
    macroF1: mean(seen.map((label) => f1(answers.map(({ chosen, actual }) => [chosen === label, actual === label])))),
    wronglySupported: mean(answers.map(({ chosen, actual }) => Number(chosen === 'supported' && actual !== chosen))),
    calibrationError: calibrationError(
      answers.map(({ chosen, actual, confidence }) => ({ confidence, isRight: chosen === actual })),
    ),
    unknownShare: mean(answers.map(({ free }) => Number(free === 'unknown'))),
  };
}

const BINS = 10;

/** The mean gap between confidence and accuracy, over bins of equal width. */
export function calibrationError(answers: { confidence: number; isRight: boolean }[]): number {
  const gaps = new Array<number>(BINS).fill(0);
  for (const { confidence, isRight } of answers)
    gaps[Math.min(BINS - 1, Math.floor(confidence * BINS))] += confidence - Number(isRight);
  return gaps.reduce((sum, gap) => sum + Math.abs(gap), 0) / answers.length;
}

/** Refuses an example whose label the model has no logit for. */
export function checkLabel({ claim, label }: Labelled & { claim: string }, known: readonly Verdict[]): void {
  if (!known.includes(label))
    throw new InputError(`"${claim}" is labelled ${label}, and this model knows only ${known.join(' and ')}.`);
}
