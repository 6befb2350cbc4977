import { printable } from '@adduce/command';
import { InputError } from '@adduce/verdict';
import { type Command, Option } from 'commander';

/** Adds the options that `verify` and `check` share. Each has its own word for what it checks, and for `unknown`. */
export function addVerdictOptions(command: Command, unit: string, unknown: string): Command {
  const failOn = `exit 1 if a ${unit} is refuted, or if one is refuted or ${unknown}`;
  return command
    .option('--tolerance <share>', 'how far "about" stretches in a claim about a table (default: 0.05)', (text) =>
      text.endsWith('%') ? Number(text.slice(0, -1)) / 100 : Number(text),
    )
    .option('--model <model>', 'a trained model to use in place of the bundled one')
    .option('--json', `print one line of JSON a ${unit}`)
    .option('--report <out.html>', 'also write the verdicts and their evidence as a web page')
    .addOption(new Option('--fail-on <verdict>', failOn).choices(['refuted', 'unknown']));
}

/** A message may quote a cell or a path from someone else's file. */
export function rethrowPrintable(error: unknown): never {
  throw error instanceof InputError ? new InputError(printable(error.message)) : error;
}
