import { f1, type Prediction, type Scores, scoreVerdicts } from '@adduce/trainer';
import { likeliest, probabilitiesOf, type Verdict } from '@adduce/verdict';
import { doubted } from './doubt.js';
import type { LkaFeatures } from './task.js';

export function scoreLka(predictions: Prediction<LkaFeatures>[], labels: Verdict[]): Scores {
  const choicesFor = ({ set }: LkaFeatures) => set?.labels ?? labels;
  function asVerified({ features, outputs }: Prediction<LkaFeatures>): Prediction<LkaFeatures> {
    if (!features.isDoubted || !choicesFor(features).includes('unknown')) return { features, outputs };
    const probabilities = doubted(probabilitiesOf(outputs.logits, labels));
    return {
      features,
      outputs: { ...outputs, logits: Float32Array.from(labels, (label) => Math.log(probabilities[label])) },
    };
  }

  return scoreVerdicts(predictions.map(asVerified), labels, (set) => {
    const scores: Record<string, number> = {};
    if (set[0].outputs.keypoints) {
      const tokens = set.flatMap(({ features, outputs }) =>
        features.keypoints.map((label, token) => [outputs.keypoints[token] >= 0.5, label === 1]),
      );
      scores.keypointF1 = f1(tokens);
    }
    if (set[0].features.calculation) {
      const isRight = ({ features }: Prediction<LkaFeatures>) =>
        features.calculation && likeliest(features.calculation.prior, choicesFor(features)) === features.label;
      scores.calculatorAccuracy = set.filter(isRight).length / set.length;
    }
    return scores;
  });
}
