import { type Progress, setUp } from '@adduce/engine/setup';
import progress from 'cli-progress';

export interface SetupFlags {
  cuda?: boolean;
  from?: string;
}

export interface SetupHost {
  stdout: NodeJS.WritableStream;
  stderr: NodeJS.WritableStream;
}

const megabytes = (bytes: number) => Math.ceil(bytes / 1e6);

/** A line for each step, with a bar if its size is known. Off a terminal, the bar is written every 15 s. */
export function showProgress(stream: NodeJS.WritableStream) {
  const bar = new progress.SingleBar({
    stream,
    format: '{bar} {step}: {value}/{total} MB',
    barsize: 20,
    noTTYOutput: true,
    notTTYSchedule: 15_000,
    // Otherwise it turns wrapping off, and an interrupted setup leaves the terminal so.
    linewrap: true,
  });
  let current: string | undefined;
  return {
    onProgress({ step, bytes = 0, total }: Progress): void {
      if (step !== current) {
        current = step;
        bar.stop();
        if (total === undefined) stream.write(`${step}…\n`);
        else bar.start(megabytes(total), megabytes(bytes), { step });
      } else bar.update(megabytes(bytes));
    },
    stop: () => bar.stop(),
  };
}

export async function setup(flags: SetupFlags, { stdout, stderr }: SetupHost): Promise<void> {
  const { onProgress, stop } = showProgress(stderr);
  const { directory, cuda, changed } = await setUp({ ...flags, onProgress }).finally(stop);
  const devices = cuda ? 'the CPU and CUDA' : 'the CPU';
  stdout.write(`TensorFlow is ${changed ? '' : 'already '}set up for ${devices}, in ${directory}\n`);
  stdout.write('Check it with `adduce doctor --self-test`.\n');
}
