import { collect } from '@adduce/command';
import { Command, InvalidArgumentError } from 'commander';
import { addModelOptions } from './serve/model-options.js';
import type { ServeFlags } from './serve/start.js';
import type { Host } from './verify.js';

const EXAMPLES = `
Beyond loopback it needs a token, from ADDUCE_TOKEN or --token-file.

Examples:
  adduce serve
  adduce serve --host 0.0.0.0 --allow-host claims.example.com --token-file token.txt`;

const between = (least: number, most: number) => (text: string) => {
  if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
};

export function serveCommand(host: Host, version: string): Command {
  const command = new Command('serve')
    .description('Serve a JSON API, and a page for trying claims.')
    .option('--host <address>', 'the address to listen on', '127.0.0.1')
    .option('--port <port>', 'the port, or 0 for any free one', between(0, 65535), 8340)
    .option('--allow-host <name>', 'another name that the server is reached by; may be repeated', collect)
    .option('--token-file <file>', 'a file with the token that requests must bear')
    .option('--max-body <mb>', "the limit on a request's size, in MB", between(1, 500), 10)
    .option('--max-queue <requests>', 'how many requests may be in hand at once', between(1, 10_000), 64);
  return addModelOptions(command)
    .addHelpText('after', EXAMPLES)
    .action(async (flags: ServeFlags) => (await import('./serve/start.js')).serve(flags, host, version));
}
