import { InputError } from '@adduce/verdict';
import { type Command, CommanderError } from 'commander';

const BAD_INPUT = 2;
const FAULT = 3;

function throwOnExit(command: Command): void {
  command.exitOverride().commands.forEach(throwOnExit);
}

const isClosedPipe = (error: unknown) => (error as NodeJS.ErrnoException)?.code === 'EPIPE';

/** Runs a command on this process's arguments. Bad input is one line and exit 2; any other fault is exit 3. */
export async function runCommand(command: Command): Promise<void> {
  function fail(error: unknown): void {
    if (isClosedPipe(error)) return;
    // Commander has printed its own message.
    if (error instanceof CommanderError) process.exitCode = error.exitCode && BAD_INPUT;
    else {
      const expected = error instanceof InputError || (error as Error)?.name === 'DivergenceError';
      process.stderr.write(`${expected ? (error as Error).message : ((error as Error)?.stack ?? error)}\n`);
      process.exitCode = error instanceof InputError ? BAD_INPUT : FAULT;
    }
  }
  throwOnExit(command);
  process.stdout.on('error', fail);
  await command.parseAsync().catch(fail);
}
