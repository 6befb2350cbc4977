import { createRequire } from 'node:module';
import { runCommand } from '@adduce/command';
import { deckerCommand } from '@adduce/decker-trainer';
import { lkaCommand } from '@adduce/lka-trainer';
import { Command } from 'commander';
import { checkCommand } from './check-command.js';
import { doctorCommand } from './doctor-command.js';
import { inspectCommand } from './inspect-command.js';
import { mcpCommand } from './mcp-command.js';
import { serveCommand } from './serve-command.js';
import { setupCommand } from './setup-command.js';
import type { Host } from './verify.js';
import { verifyCommand } from './verify-command.js';

/** Runs `adduce` on this process's arguments, and sets its exit code. */
export async function main(): Promise<void> {
  const { version } = createRequire(import.meta.url)('../package.json');
  const terminal = {
    stdout: process.stdout,
    stderr: process.stderr,
    setExitCode: (code: number) => {
      process.exitCode = code;
    },
  };
  const host: Host = {
    ...terminal,
    loadLka: async ({ retrieval, ...options }) => (await import('@adduce/lka')).loadVerifier(options),
    loadDecker: async ({ tolerance, ...options }) => (await import('@adduce/decker')).loadVerifier(options),
  };
  const doctor = doctorCommand({
    ...terminal,
    version,
    loadCases: async () => (await import('@adduce/engine/conformance')).conformanceCases,
  });
  await runCommand(
    new Command('adduce')
      .description('Checks a claim against evidence, and shows the evidence.')
      .version(version)
      .addCommand(verifyCommand(host))
      .addCommand(checkCommand(host))
      .addCommand(inspectCommand(terminal))
      .addCommand(serveCommand(host, version))
      .addCommand(mcpCommand(host, version))
      .addCommand(lkaCommand())
      .addCommand(deckerCommand())
      .addCommand(setupCommand(terminal))
      .addCommand(doctor),
  );
}
