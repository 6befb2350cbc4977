import { addTargetOptions } from '@adduce/command';
import type { Target } from '@adduce/engine/run';
import type { Command } from 'commander';

export interface ModelFlags extends Partial<Target> {
  tableModel?: string;
  textModel?: string;
}

/** A server runs both models, so one `--model` would not do. */
export function addModelOptions(command: Command): Command {
  return addTargetOptions(
    command
      .option('--table-model <model>', 'a trained model for tables, in place of the bundled one')
      .option('--text-model <model>', 'the same for documents and common sense'),
  );
}
