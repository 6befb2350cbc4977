import { f1, type Prediction, type Scores, scoreVerdicts } from '@adduce/trainer';
import type { Verdict } from '@adduce/verdict';
import type { LkaFeatures } from './task.js';

export function scoreLka(predictions: Prediction<LkaFeatures>[], labels: Verdict[]): Scores {
  return scoreVerdicts(predictions, labels, (set): Record<string, number> => {
    if (!set[0].outputs.keypoints) return {};
    const tokens = set.flatMap(({ features, outputs }) =>
      features.keypoints.map((label, token) => [outputs.keypoints[token] >= 0.5, label === 1]),
    );
    return { keypointF1: f1(tokens) };
  });
}
