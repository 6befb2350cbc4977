import { type EvalFlags, printScores } from '@adduce/command/training';
import { openKnowledge } from '@adduce/decker';
import { type DeckerExample, deckerTask, loadDecker } from '@adduce/decker/training';
import { chooseTarget } from '@adduce/engine';
import { evaluate } from '@adduce/trainer';
import { loadExamples } from './examples.js';

export async function evaluateDecker(flags: EvalFlags & { knowledge?: string }): Promise<void> {
  const { dataset, data, split, limit, json } = flags;
  const model = await loadDecker(flags.model);
  const knowledge = flags.knowledge ? await openKnowledge(flags.knowledge) : {};
  const examples = await loadExamples(dataset, { data, split, limit }, knowledge);
  const target = await chooseTarget(flags, 'inference');
  const score = (given: DeckerExample[]) => evaluate(deckerTask(model), model.params, given, { target, batchSize: 4 });
  // The commonsense head judges a bare claim, and it can't be asked for `unknown`.
  const bare = examples.flatMap((example) => (example.label === 'unknown' ? [] : { ...example, sources: {} }));
  await printScores({
    examples,
    target,
    json,
    score: () => score(examples),
    scoreBlind: async () => ({
      accuracy: bare.length && ((await score(bare)).accuracy * bare.length) / examples.length,
    }),
    evidence: 'text',
  });
}
