import { createHash } from 'node:crypto';
import { describeTarget, type Target } from '@adduce/engine';
import { type LkaExample, type LkaModel, type LkaParams, lkaTask } from '@adduce/lka/training';
import { progressBar, type Trained, type TrainOptions, train } from '@adduce/trainer';

export const say = (line: string) => process.stderr.write(`${line}\n`);

const INTERRUPTED = 130;

/** One run of the trainer, with a progress bar. Ctrl-C ends it with a checkpoint, and gives undefined. */
export async function runStage(
  model: LkaModel,
  options: TrainOptions<LkaExample, LkaParams> & { target: Target },
): Promise<Trained<LkaParams> | undefined> {
  const { examples, dev = [], target } = options;
  say(`Training on ${examples.length} examples, and ${dev.length} for dev, with ${describeTarget(target)}.`);
  const interruption = new AbortController();
  const interrupt = () => interruption.abort();
  process.once('SIGINT', interrupt).once('SIGTERM', interrupt);
  const bar = progressBar(process.stderr);
  const trained = await train(lkaTask(model), {
    ...options,
    identity: { ...model.config, ...options.identity, data: fingerprint(examples), dev: fingerprint(dev) },
    onStep: bar.onStep,
    signal: interruption.signal,
  }).finally(() => {
    bar.stop();
    process.off('SIGINT', interrupt).off('SIGTERM', interrupt);
  });
  if (trained.step === trained.steps) return trained;
  say(`Stopped after step ${trained.step} of ${trained.steps}. The same command with --resume continues the run.`);
  process.exitCode = INTERRUPTED;
  return undefined;
}

/** Changes when any claim, label or cell does, so that a run is never resumed on other data. */
function fingerprint(examples: readonly LkaExample[]): string {
  const hash = createHash('sha256');
  const numbers = new Map<LkaExample['table'], number>();
  for (const { claim, label, table } of examples) {
    if (!numbers.has(table)) {
      numbers.set(table, numbers.size);
      hash.update(JSON.stringify([table.kind, table.caption, table.header, table.rows]));
    }
    hash.update(JSON.stringify([claim, label, numbers.get(table)]));
  }
  return hash.digest('hex').slice(0, 16);
}
