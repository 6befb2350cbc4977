import { describeTarget, type Target } from '@adduce/engine';
import { progressBar, type Scores, type Task, type Trained, type TrainOptions, train } from '@adduce/trainer';

export const say = (line: string) => process.stderr.write(`${line}\n`);

export const sayDownload = (name: string, file: string, bytes: number) =>
  say(`Downloading ${file} of ${name} (${Math.ceil(bytes / 1e6)} MB).`);

const INTERRUPTED = 130;

/** One run of the trainer, with a progress bar. Ctrl-C ends it with a checkpoint, and gives undefined. */
export async function runStage<Example, Features, Params>(
  task: Task<Example, Features, Params>,
  options: TrainOptions<Example, Params> & { target: Target },
): Promise<Trained<Params> | undefined> {
  const { examples, dev = [], target } = options;
  say(`Training on ${examples.length} examples, and ${dev.length} for dev, with ${describeTarget(target)}.`);
  const interruption = new AbortController();
  const interrupt = () => interruption.abort();
  process.once('SIGINT', interrupt).once('SIGTERM', interrupt);
  const bar = progressBar(process.stderr);
  const trained = await train(task, {
    ...options,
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

/** `before` is the dev score of the model that the run started from. */
export function printOutcome(out: string, { best, steps }: Trained<unknown>, before?: Scores): void {
  const percent = ({ accuracy }: Scores) => (100 * accuracy).toFixed(1);
  const score = best && `, from step ${best.step} of ${steps}, with a dev accuracy of ${percent(best.scores)}`;
  const start = before ? ` The model that it started from has ${percent(before)}.` : '';
  process.stdout.write(`The model is in ${out}${score ?? ''}.${start}\n`);
}
