import { Command, InvalidArgumentError } from 'commander';
import { ABLATIONS } from './ablations.js';
import { addTargetOptions } from './target-options.js';

const DATASET = 'tabfact, infotabs, semtabfacts, or a JSONL or CSV file of labelled claims';
const MODEL = 'a folder or a hub name';

const collect = (value: string, earlier: string[] = []) => [...earlier, value];

function number(text: string): number {
  if (!text.trim() || !Number.isFinite(Number(text))) throw new InvalidArgumentError('It must be a number.');
  return Number(text);
}

/** The actions are imported when they run, so that `--help` loads no model code. */
export function lkaCommand(): Command {
  const lka = new Command('lka').description('Train and score models that check claims against tables.');

  addTargetOptions(lka.command('train'))
    .description('Fine-tune a model, and keep the one that does best on dev.')
    .requiredOption('--dataset <name|file>', `${DATASET}; repeat it to train on several`, collect)
    .option('--data <dir>', "each benchmark's folder, in order, or one folder that holds them by name", collect)
    .requiredOption('--out <dir>', 'an empty or new folder for the model, the checkpoint and the metrics')
    .option('--split <split>', 'the split to train on', 'train')
    .option('--dev <file>', 'labelled claims to choose the best model by')
    .option('--limit <n>', 'take a seeded sample of each data set', number)
    .option('--recipe <name|file>', 'compact, paper or a JSON file', 'compact')
    .option('--encoder <name|dir>', `another encoder than the recipe's: ${MODEL}`)
    .option('--model <model>', `start from a trained model: ${MODEL}, or "bundled"`)
    .option('--nli <path>', "MultiNLI's folder or JSONL file, for a recipe that trains on it first")
    .option('--ablation <name>', Object.keys(ABLATIONS).join(', '))
    .option('--set <key=value>', 'change one value of the recipe; may be repeated', collect)
    .option('--epochs <n>', 'passes over each data set; may be a fraction', number)
    .option('--seed <n>', 'for the new weights, the order of examples and all noise', number)
    .option('--resume', 'continue the run in the output folder')
    .action(async (flags) => (await import('./train.js')).trainLka(flags));

  addTargetOptions(lka.command('eval'))
    .description('Score a model on labelled claims.')
    .requiredOption('--dataset <name|file>', DATASET)
    .option('--data <dir>', "the benchmark's folder")
    .option('--split <split>', 'the split to score', 'dev')
    .option('--limit <n>', 'take a seeded sample', number)
    .option('--model <model>', `${MODEL}; the bundled model by default`)
    .option('--json', 'print one line of JSON')
    .action(async (flags) => (await import('./evaluate.js')).evaluateLka(flags));

  lka
    .command('quantise')
    .description('Copy a model, in 8 bits a weight and 4 an embedding.')
    .requiredOption('--model <model>', MODEL)
    .requiredOption('--out <dir>', 'an empty or new folder')
    .action(async (flags) => (await import('./quantise.js')).quantiseLka(flags));

  return lka;
}
