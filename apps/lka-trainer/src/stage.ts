import { createHash } from 'node:crypto';
import { runStage } from '@adduce/command/training';
import type { Target } from '@adduce/engine';
import { type LkaExample, type LkaModel, type LkaParams, lkaTask } from '@adduce/lka/training';
import type { TrainOptions } from '@adduce/trainer';

/** A run that can be resumed only with the same model and data. */
export function runLkaStage(model: LkaModel, options: TrainOptions<LkaExample, LkaParams> & { target: Target }) {
  const { examples, dev = [] } = options;
  const identity = { ...model.config, ...options.identity, data: fingerprint(examples), dev: fingerprint(dev) };
  return runStage(lkaTask(model), { ...options, identity });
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
