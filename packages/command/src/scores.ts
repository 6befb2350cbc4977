import { describeTarget, type Target } from '@adduce/engine';
import type { Labelled, Scores } from '@adduce/trainer';
import { VERDICTS } from '@adduce/verdict';
import { say } from './stage.js';

export interface Scoring {
  examples: Labelled[];
  target: Target;
  score(): Promise<Scores>;
  /** The same model with its evidence withheld, and what to call that evidence. */
  scoreBlind(): Promise<Scores>;
  evidence: string;
  /** For scores of the model's own. */
  captions?: Record<string, string>;
  json?: boolean;
}

/** Scores a model, and prints that beside its baselines. */
export async function printScores({ examples, target, score, scoreBlind, evidence, captions, json }: Scoring) {
  say(`Scoring ${examples.length} examples with ${describeTarget(target)}.`);
  const startedAt = performance.now();
  const scores = await score();
  const examplesPerSecond = examples.length / ((performance.now() - startedAt) / 1000);

  const counts = VERDICTS.map((verdict) => examples.filter(({ label }) => label === verdict).length);
  const figures: Record<string, number> = {
    ...scores,
    claimOnlyAccuracy: (await scoreBlind()).accuracy,
    majorityAccuracy: Math.max(...counts) / examples.length,
    examples: examples.length,
    examplesPerSecond,
  };
  const lines = Object.entries({
    accuracy: 'accuracy',
    claimOnlyAccuracy: `accuracy with the ${evidence} withheld`,
    majorityAccuracy: 'accuracy of the commonest label',
    macroF1: 'macro F1',
    wronglySupported: 'wrongly supported',
    calibrationError: 'expected calibration error',
    ...captions,
    unknownShare: 'called unknown by verify',
  })
    .filter(([key]) => key in figures)
    .map(([key, caption]) => `${(100 * figures[key]).toFixed(1).padStart(5)}  ${caption}`);
  const summary = `${examples.length} examples, ${examplesPerSecond.toFixed(0)} a second`;
  process.stdout.write(`${json ? JSON.stringify(figures) : [...lines, summary].join('\n')}\n`);
}
