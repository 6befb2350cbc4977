import { addEvalCommand, addQuantiseCommand, addTrainCommand, MODEL_HELP } from '@adduce/command';
import { Command } from 'commander';
import { ABLATIONS } from './ablations.js';

const DATASETS = 'creak, csqa2, fm2, symmetric, or a JSONL or CSV file of labelled claims';
const KNOWLEDGE = ['--knowledge <dir>', 'an index, for claims that come with no text of their own'] as const;

/** The actions are imported when they run, so that `--help` loads no model code. */
export function deckerCommand(): Command {
  const decker = new Command('decker').description(
    'Index knowledge, and train and score models that check claims against it.',
  );
  decker
    .command('index')
    .description('Make an index of a graph and documents, or add to one. Run it again to resume.')
    .option('--graph <file|wordnet>', "ConceptNet's assertions, or a file of triples; WordNet by default")
    .option('--facts <path...>', 'files or folders: txt, md, html, docx, pdf, JSONL, or TSV of passages')
    .option('--encoder <name|dir>', `a sentence encoder, for dense retrieval: ${MODEL_HELP}`)
    .requiredOption('--out <dir>', 'an empty or new folder, or an index')
    .action(async (flags) => (await import('./indexing.js')).indexKnowledge(flags));
  addTrainCommand(decker, DATASETS, Object.keys(ABLATIONS))
    .option(...KNOWLEDGE)
    .action(async (flags) => (await import('./train.js')).trainDecker(flags));
  addEvalCommand(decker, DATASETS)
    .option(...KNOWLEDGE)
    .action(async (flags) => (await import('./evaluate.js')).evaluateDecker(flags));
  addQuantiseCommand(decker).action(async (flags) => (await import('./quantise.js')).quantiseDecker(flags));
  return decker;
}
