import { printable } from '@adduce/command';
import { TABLE_KINDS } from '@adduce/tables';
import { InputError } from '@adduce/verdict';
import { Command, Option } from 'commander';
import type { InspectFlags, InspectHost } from './inspect.js';

const EXAMPLES = `
Examples:
  adduce inspect sales.csv
  adduce inspect accounts.xlsx --sheet Costs --json`;

export function inspectCommand(host: InspectHost): Command {
  return new Command('inspect')
    .description('Show how a table is read: its header, kind, types, units, totals and series.')
    .argument('<file>', 'csv, tsv, xlsx, html, md, json, jsonl or parquet, or - for CSV on stdin')
    .option('--sheet <sheet>', "which of the file's sheets or tables: its name, caption or number")
    .addOption(new Option('--kind <kind>', "the table's kind, detected when left out").choices(TABLE_KINDS))
    .option('--caption <text>', 'what the table is about')
    .option('--json', 'print JSON')
    .addHelpText('after', EXAMPLES)
    .action(async (file: string, flags: InspectFlags) => {
      const { inspect } = await import('./inspect.js');
      await inspect(file, flags, host).catch((error) => {
        // A message may quote a cell or a sheet's name from someone else's file.
        throw error instanceof InputError ? new InputError(printable(error.message)) : error;
      });
    });
}
