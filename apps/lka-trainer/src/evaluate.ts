import { chooseTarget, describeTarget, type Target } from '@adduce/engine';
import { lkaTask, loadLka } from '@adduce/lka/training';
import { evaluate } from '@adduce/trainer';
import { VERDICTS } from '@adduce/verdict';
import { loadExamples } from './examples.js';

export interface EvaluateFlags extends Partial<Target> {
  dataset: string;
  data?: string;
  split: string;
  limit?: number;
  model?: string;
  json?: boolean;
}

const CAPTIONS = {
  accuracy: 'accuracy',
  claimOnlyAccuracy: 'accuracy with the table withheld',
  majorityAccuracy: 'accuracy of the commonest label',
  macroF1: 'macro F1',
  keypointF1: 'keypoint F1',
  unknownShare: 'called unknown by verify',
};

export async function evaluateLka(flags: EvaluateFlags): Promise<void> {
  const { dataset, data, split, limit, model: source, json } = flags;
  const examples = await loadExamples(dataset, { data, split, limit });
  const model = await loadLka(source);
  const target = await chooseTarget(flags, 'inference');
  process.stderr.write(`Scoring ${examples.length} examples with ${describeTarget(target)}.\n`);
  const startedAt = performance.now();
  const scores = await evaluate(lkaTask(model), model.params, examples, { target });
  const examplesPerSecond = examples.length / ((performance.now() - startedAt) / 1000);

  const blind = lkaTask({ ...model, config: { ...model.config, style: 'none' } });
  const counts = VERDICTS.map((verdict) => examples.filter(({ label }) => label === verdict).length);
  const figures: Record<string, number> = {
    ...scores,
    claimOnlyAccuracy: (await evaluate(blind, model.params, examples, { target })).accuracy,
    majorityAccuracy: Math.max(...counts) / examples.length,
    examples: examples.length,
    examplesPerSecond,
  };
  const lines = Object.entries(CAPTIONS)
    .filter(([key]) => key in figures)
    .map(([key, caption]) => `${(100 * figures[key]).toFixed(1).padStart(5)}  ${caption}`);
  const summary = `${examples.length} examples, ${examplesPerSecond.toFixed(0)} a second`;
  process.stdout.write(`${json ? JSON.stringify(figures) : [...lines, summary].join('\n')}\n`);
}
