import { type Command, Option } from 'commander';

/** Adds the options that `chooseTarget` reads. Their choices are written out, so that `--help` loads no engine. */
export function addTargetOptions(command: Command): Command {
  return command
    .addOption(new Option('--engine <engine>', 'what runs the model').choices(['onnx', 'tensorflow']))
    .addOption(new Option('--device <device>', 'where it runs').choices(['cpu', 'gpu']))
    .addOption(new Option('--precision <type>', 'of its matrix products').choices(['float32', 'bfloat16', 'int8']));
}
