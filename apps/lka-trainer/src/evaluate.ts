import { type EvalFlags, printScores } from '@adduce/command/training';
import { chooseTarget } from '@adduce/engine';
import { type LkaConfig, lkaTask, loadLka } from '@adduce/lka/training';
import { evaluate } from '@adduce/trainer';
import { loadExamples } from './examples.js';

export async function evaluateLka(flags: EvalFlags & { calculator?: boolean }): Promise<void> {
  const { dataset, data, split, limit, json } = flags;
  const examples = await loadExamples(dataset, { data, split, limit });
  const model = await loadLka(flags.model, flags.calculator === false ? { calculator: false } : {});
  const target = await chooseTarget(flags, 'inference');
  const scoreAs = (config: LkaConfig) => evaluate(lkaTask({ ...model, config }), model.params, examples, { target });
  await printScores({
    examples,
    target,
    json,
    score: () => scoreAs(model.config),
    scoreBlind: () => scoreAs({ ...model.config, style: 'none' }),
    evidence: 'table',
    captions: { calculatorAccuracy: 'accuracy of the calculator alone', keypointF1: 'keypoint F1' },
  });
}
