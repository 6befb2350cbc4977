import progress from 'cli-progress';
import type { StepReport } from './report.js';

const RECENT_STEPS = 50;

/** A progress bar with the loss, rate and time left, for `train`'s `onStep`. Off a terminal it writes a line every 30 s. */
export function progressBar(stream: NodeJS.WritableStream): { onStep(report: StepReport): void; stop(): void } {
  const bar = new progress.SingleBar({
    stream,
    format: '{bar} {value}/{total} steps | loss {loss} | {rate} examples/s | {left} left{dev}',
    barsize: 20,
    noTTYOutput: true,
    notTTYSchedule: 30_000,
  });
  const recent: StepReport[] = [];
  const mean = (key: 'loss' | 'examples' | 'seconds') =>
    recent.reduce((sum, report) => sum + report[key], 0) / recent.length;
  let dev = '';
  return {
    onStep(report) {
      if (recent.push(report) > RECENT_STEPS) recent.shift();
      if (report.dev) dev = ` | dev accuracy ${(100 * report.dev.accuracy).toFixed(1)}`;
      const payload = {
        loss: mean('loss').toFixed(3),
        rate: (mean('examples') / mean('seconds')).toFixed(1),
        left: progress.Format.TimeFormat(
          Math.round((report.steps - report.step) * mean('seconds')),
          { autopaddingChar: '' },
          1,
        ),
        dev,
      };
      if (recent.length === 1) bar.start(report.steps, report.step, payload);
      else bar.update(report.step, payload);
    },
    stop: () => bar.stop(),
  };
}
