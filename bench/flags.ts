import { resolve } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { ENCODERS, type Filters, METHODS, PHASES, TABLE_TOKENS } from './cases.js';
import { MODES, TARGETS } from './runners.js';

export interface Flags extends Filters {
  target: string[];
  peer: string[];
  json?: string;
  again?: boolean;
  report?: boolean;
}

function count(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number above 0.');
  return Number(text);
}

function list(name: string, what: string, choices: readonly (string | number)[], usual = choices): Option {
  function choose(text: string) {
    const choice = choices.find((each) => String(each) === text);
    if (choice === undefined) throw new InvalidArgumentError(`The choices are ${choices.join(', ')} and none.`);
    return choice;
  }
  return new Option(`--${name} <list>`, `${what}: ${choices.join(',')}`)
    .argParser((text) => (text === 'none' ? [] : text.split(',').map(choose)))
    .default(usual, usual === choices ? 'all' : usual.join(','));
}

/** npm runs a script in the root, and a path is meant from where the command was typed. */
const path = (text: string) => resolve(process.env.INIT_CWD ?? '.', text);

export function parseFlags(): Flags {
  return new Command('npm run bench --')
    .description('Times LKA and Decker in adduce and in PyTorch. Lists are separated by commas, or are "none".')
    .addOption(list('method', 'methods', METHODS))
    .addOption(list('phase', 'phases', PHASES))
    .addOption(list('encoder', 'encoders', Object.keys(ENCODERS)))
    .addOption(list('length', 'input lengths', Object.keys(TABLE_TOKENS)))
    .addOption(list('dropout', 'dropout rates in training', [0.1, 0]))
    .addOption(list('target', "adduce's targets", Object.keys(TARGETS)))
    .addOption(list('peer', "PyTorch's modes", MODES))
    .option(
      '--model <folder>',
      'runs only inference, with this trained model of one --method, and gives accuracy',
      path,
    )
    .option('--batch-size <count>', 'examples in a batch', count)
    .option('--batches <count>', 'different batches in a case', count)
    .option('--steps <count>', 'timed steps in a run', count)
    .option('--json <file>', 'appends results to this file, and skips the runs that it holds', path)
    .option('--again', 'repeats the runs that the file holds')
    .option('--report', 'runs nothing, and prints the tables for the file')
    .parse()
    .opts();
}
