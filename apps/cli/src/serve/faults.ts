import type { Writable } from 'node:stream';
import { InputError } from '@adduce/verdict';

/** What a caller is told of an error. The details of a fault that is not theirs go to the log alone. */
export function explain(error: unknown, log: Writable, signal: AbortSignal): string {
  if (error instanceof InputError) return error.message.replace('with --sheet', 'with "sheet"');
  if (!signal.aborted) log.write(`${(error as Error)?.stack ?? error}\n`);
  return 'The server met an unexpected fault; its log has the details.';
}
