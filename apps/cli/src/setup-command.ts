import { Command } from 'commander';
import type { SetupFlags, SetupHost } from './setup.js';

const NOTES = `
It needs Linux on x86-64, pip and g++, but not root. It is safe to repeat or interrupt.
The cache is $ADDUCE_CACHE, or else adduce/ in $XDG_CACHE_HOME or ~/.cache.`;

export function setupCommand(host: SetupHost): Command {
  return new Command('setup')
    .description('Install the TensorFlow engine, which trains faster and on NVIDIA GPUs.')
    .option('--cuda', "add NVIDIA's libraries even if there is no GPU here")
    .option('--no-cuda', "leave out NVIDIA's libraries even if there is one")
    .option('--from <folder>', 'take the files from this folder, and download nothing')
    .addHelpText('after', NOTES)
    .action(async (flags: SetupFlags) => (await import('./setup.js')).setup(flags, host));
}
