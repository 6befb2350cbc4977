import { type Command, InvalidArgumentError, Option } from 'commander';

export const MODEL_HELP = 'a folder or a hub name';

/** For an option that may be repeated. */
export const collect = (value: string, earlier: string[] = []) => [...earlier, value];

function number(text: string): number {
  if (!text.trim() || !Number.isFinite(Number(text))) throw new InvalidArgumentError('It must be a number.');
  return Number(text);
}

/** Adds the options that `chooseTarget` reads. Their choices are written out, so that `--help` loads no engine. */
export function addTargetOptions(command: Command): Command {
  return command
    .addOption(new Option('--engine <engine>', 'what runs the model').choices(['onnx', 'tensorflow']))
    .addOption(new Option('--device <device>', 'where it runs').choices(['cpu', 'gpu']))
    .addOption(new Option('--precision <type>', 'of its matrix products').choices(['float32', 'bfloat16', 'int8']));
}

/** Adds a `train` command, with no action yet. `datasets` says what `--dataset` takes. */
export function addTrainCommand(parent: Command, datasets: string, ablations: string[]): Command {
  return addTargetOptions(parent.command('train'))
    .description('Fine-tune a model, and keep the one that does best on dev.')
    .requiredOption('--dataset <name|file>', `${datasets}; repeat it to train on several`, collect)
    .option('--data <dir>', "each benchmark's folder, in order, or one folder that holds them by name", collect)
    .requiredOption('--out <dir>', 'an empty or new folder for the model, the checkpoint and the metrics')
    .option('--split <split>', 'the split to train on', 'train')
    .option('--dev <file>', 'labelled claims to choose the best model by')
    .option('--limit <n>', 'take a seeded sample of each data set', number)
    .option('--recipe <name|file>', 'compact, paper or a JSON file', 'compact')
    .option('--encoder <name|dir>', `another encoder than the recipe's: ${MODEL_HELP}`)
    .option('--model <model>', `start from a trained model: ${MODEL_HELP}, or "bundled"`)
    .option('--ablation <name>', ablations.join(', '))
    .option('--set <key=value>', 'change one value of the recipe; may be repeated', collect)
    .option('--epochs <n>', 'passes over each data set; may be a fraction', number)
    .option('--seed <n>', 'for the new weights, the order of examples and all noise', number)
    .option('--resume', 'continue the run in the output folder');
}

export function addEvalCommand(parent: Command, datasets: string): Command {
  return addTargetOptions(parent.command('eval'))
    .description('Score a model on labelled claims.')
    .requiredOption('--dataset <name|file>', datasets)
    .option('--data <dir>', "the benchmark's folder")
    .option('--split <split>', 'the split to score', 'dev')
    .option('--limit <n>', 'take a seeded sample', number)
    .option('--model <model>', `${MODEL_HELP}; the bundled model by default`)
    .option('--json', 'print one line of JSON');
}

export function addQuantiseCommand(parent: Command): Command {
  return parent
    .command('quantise')
    .description('Copy a model, in 8 bits a weight and 4 an embedding.')
    .requiredOption('--model <model>', MODEL_HELP)
    .requiredOption('--out <dir>', 'an empty or new folder');
}
