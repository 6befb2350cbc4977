import { addTargetOptions } from '@adduce/command';
import { TABLE_KINDS } from '@adduce/tables';
import { InputError } from '@adduce/verdict';
import { Command, Option } from 'commander';
import type { Host, VerifyOptions } from './verify.js';
import { addVerdictOptions, rethrowPrintable } from './verify-options.js';

const EXAMPLES = `
Examples:
  adduce verify "North sold more than South." --table sales.csv
  adduce verify "Costs fell in May." --table accounts.xlsx --sheet Costs
  adduce verify "Staff get 25 days of leave." --document handbook.pdf
  adduce verify --claims claims.jsonl --json --fail-on refuted

Exit codes: 0 it ran, 1 --fail-on was met, 2 bad input, 3 an unexpected fault.`;

export function verifyCommand(host: Host): Command {
  const command = new Command('verify')
    .description('Check a claim, or a file of claims, against a table, documents or common sense.')
    .argument('[claim...]', 'the claim, in quotes')
    .usage('[options] [claim]')
    .option(
      '--table <file>',
      'csv, tsv, xlsx, html, md, json, jsonl or parquet, or - for CSV on stdin; with --claims, for claims that name none',
    )
    .option('--sheet <sheet>', "which of the file's sheets or tables: its name, caption or number")
    .option('--document <path...>', 'files or folders of txt, md, html, docx or pdf')
    .option('--knowledge <dir>', 'an index from adduce decker index')
    .option('--commonsense', 'let the model use its memory; the default when no evidence is named')
    .option('--claims <file>', 'a JSONL or CSV file with "claim", and optionally "id", and "table" or "context"')
    .addOption(new Option('--retrieval <method>', 'how an index is searched').choices(['lexical', 'dense', 'both']))
    .addOption(new Option('--kind <kind>', "the table's kind, detected when left out").choices(TABLE_KINDS))
    .option('--caption <text>', 'what the table is about');
  return addTargetOptions(addVerdictOptions(command, 'claim', 'unknown'))
    .addHelpText('after', EXAMPLES)
    .action(async (claims: string[], options: VerifyOptions) => {
      if (claims.length > 1) throw new InputError('Give one claim, in quotes, or a file of them with --claims.');
      const { verify } = await import('./verify.js');
      await verify(claims[0], options, host).catch(rethrowPrintable);
    });
}
