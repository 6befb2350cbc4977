import type { Prediction, Scores } from '@adduce/trainer';
import type { Verdict } from '@adduce/verdict';
import type { LkaFeatures } from './task.js';
import { likeliest, probabilitiesOf } from './verdict.js';

type Scored = Prediction<LkaFeatures>;

const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** `pairs` are [predicted, actual]. */
function f1(pairs: boolean[][]): number {
  const hits = pairs.filter(([predicted, actual]) => predicted && actual).length;
  const misses = pairs.filter(([predicted, actual]) => predicted !== actual).length;
  return hits ? (2 * hits) / (2 * hits + misses) : 0;
}

/** With several data sets, each score is their mean, and each set's own follow as `name.accuracy` and so on. */
export function scoreLka(predictions: Scored[], labels: Verdict[]): Scores {
  const names = [...new Set(predictions.map(({ features }) => features.set?.name))];
  const scores = names.map((name) =>
    scoreSet(
      predictions.filter(({ features }) => features.set?.name === name),
      labels,
    ),
  );
  if (scores.length === 1) return scores[0];
  const means = Object.keys(scores[0]).map((key) => [key, mean(scores.map((each) => each[key]))]);
  const own = scores.flatMap((each, set) =>
    Object.entries(each).map(([key, value]) => [`${names[set]}.${key}`, value]),
  );
  return Object.fromEntries([...means, ...own]);
}

function scoreSet(predictions: Scored[], labels: Verdict[]): Scores {
  const choices = predictions[0].features.set?.labels ?? labels;
  const answers = predictions.map(({ features, outputs }) => {
    const probabilities = probabilitiesOf(outputs.logits, labels);
    return {
      actual: features.label,
      chosen: likeliest(probabilities, choices),
      free: likeliest(probabilities, labels),
    };
  });
  const seen = choices.filter((label) => answers.some(({ chosen, actual }) => chosen === label || actual === label));
  const scores: Scores = {
    accuracy: mean(answers.map(({ chosen, actual }) => Number(chosen === actual))),
    macroF1: mean(seen.map((label) => f1(answers.map(({ chosen, actual }) => [chosen === label, actual === label])))),
    unknownShare: mean(answers.map(({ free }) => Number(free === 'unknown'))),
  };
  if (!predictions[0].outputs.keypoints) return scores;
  const tokens = predictions.flatMap(({ features, outputs }) =>
    features.keypoints.map((label, token) => [outputs.keypoints[token] >= 0.5, label === 1]),
  );
  return { ...scores, keypointF1: f1(tokens) };
}
