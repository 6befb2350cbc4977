import { DEVICES, ENGINES } from '@adduce/engine/target';
import { Command, Option } from 'commander';
import type { DoctorFlags, DoctorHost } from './doctor.js';

const NOTES = `
Exit codes: 0 it ran, 1 the self-test failed, 2 the engine or device named for a self-test can't be used.`;

export function doctorCommand(host: DoctorHost): Command {
  return new Command('doctor')
    .description('Show which engines and devices work here, and what to do next.')
    .option('--self-test', 'compare every op and gradient, on each usable device, with eager TensorFlow.js')
    .addOption(new Option('--engine <engine>', 'look at this engine alone').choices(ENGINES))
    .addOption(new Option('--device <device>', 'look at this device alone').choices(DEVICES))
    .option('--json', 'print JSON')
    .addHelpText('after', NOTES)
    .action(async (flags: DoctorFlags) => (await import('./doctor.js')).doctor(flags, host));
}
