import { addTargetOptions, collect } from '@adduce/command';
import { Command } from 'commander';
import type { CheckFlags } from './check.js';
import type { Host } from './verify.js';
import { addVerdictOptions, rethrowPrintable } from './verify-options.js';

const EXAMPLES = `
With no --table or --document, the text is checked against its own tables.
To waive a sentence, put <!-- adduce: ignore --> after it.

Examples:
  adduce check report.md --table sales.csv --table staff.csv --report checked.html
  adduce check faq.md --document handbook.pdf --fail-on unknown

Exit codes: 0 it ran, 1 --fail-on was met, 2 bad input, 3 an unexpected fault.`;

export function checkCommand(host: Host): Command {
  const command = new Command('check')
    .description('Check every sentence of a text against tables or documents.')
    .argument('<text>', 'a Markdown or plain text file')
    .usage('<text> [options]')
    .option('--table <file>', 'a table; may be repeated', collect)
    .option('--document <path...>', 'files or folders of txt, md, html, docx or pdf');
  return addTargetOptions(addVerdictOptions(command, 'sentence', 'unchecked'))
    .addHelpText('after', EXAMPLES)
    .action(async (path: string, flags: CheckFlags) => {
      const { check } = await import('./check.js');
      await check(path, flags, host).catch(rethrowPrintable);
    });
}
