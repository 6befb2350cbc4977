import { addEvalCommand, addQuantiseCommand, addTrainCommand } from '@adduce/command';
import { Command } from 'commander';
import { ABLATIONS } from './ablations.js';

const DATASETS = 'tabfact, infotabs, semtabfacts, tatqa, pubhealthtab, or a JSONL or CSV file of labelled claims';

/** The actions are imported when they run, so that `--help` loads no model code. */
export function lkaCommand(): Command {
  const lka = new Command('lka').description('Train and score models that check claims against tables.');
  addTrainCommand(lka, DATASETS, Object.keys(ABLATIONS))
    .option('--nli <path>', "MultiNLI's folder or JSONL file, for a recipe that trains on it first")
    .action(async (flags) => (await import('./train.js')).trainLka(flags));
  addEvalCommand(lka, DATASETS)
    .option('--no-calculator', "score the encoder without the calculator's facts and chances")
    .action(async (flags) => (await import('./evaluate.js')).evaluateLka(flags));
  addQuantiseCommand(lka).action(async (flags) => (await import('./quantise.js')).quantiseLka(flags));
  return lka;
}
