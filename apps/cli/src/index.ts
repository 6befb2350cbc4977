import { createRequire } from 'node:module';
import { lkaCommand, runCommand } from '@adduce/lka-trainer';
import { Command } from 'commander';
import { verifyCommand } from './verify-command.js';

/** Runs `adduce` on this process's arguments, and sets its exit code. */
export async function main(): Promise<void> {
  const { version } = createRequire(import.meta.url)('../package.json');
  const verify = verifyCommand({
    loadVerifier: async (options) => (await import('@adduce/lka')).loadVerifier(options),
    stdout: process.stdout,
    stderr: process.stderr,
    setExitCode: (code) => {
      process.exitCode = code;
    },
  });
  await runCommand(
    new Command('adduce')
      .description('Checks a claim against evidence, and shows the evidence.')
      .version(version)
      .addCommand(verify)
      .addCommand(lkaCommand()),
  );
}
