import { InputError } from '@adduce/verdict';
import { type Host, writeLine } from '../verify.js';
import { type AppOptions, createApp } from './app.js';
import { isLoopback } from './hosts.js';
import { type Listening, listen } from './listen.js';
import type { ModelFlags } from './model-options.js';
import { loadModels } from './models.js';
import { readToken } from './token.js';

export interface ServeFlags extends ModelFlags, Pick<AppOptions, 'host' | 'allowHost' | 'maxBody' | 'maxQueue'> {
  port: number;
  tokenFile?: string;
}

export async function startServer(flags: ServeFlags, host: Host, version: string): Promise<Listening> {
  const token = await readToken(flags.tokenFile);
  if (token === undefined && !isLoopback(flags.host))
    throw new InputError(`Serving on "${flags.host}" needs a token; set ADDUCE_TOKEN, or give --token-file.`);
  const odd = flags.allowHost?.find((name) => !/^[\w.-]+$/.test(name));
  if (odd !== undefined) throw new InputError(`--allow-host takes a name with no scheme or port, and not "${odd}".`);
  const app = createApp(await loadModels(flags, host), { ...flags, token, version, log: host.stderr });
  return listen(app, flags.host, flags.port);
}

/** Serves until SIGTERM or Ctrl-C. A second signal finds no handler, and so ends the process at once. */
export async function serve(flags: ServeFlags, host: Host, version: string): Promise<void> {
  const { url, stop } = await startServer(flags, host, version);
  const signalled = new Promise<void>((resolve) => {
    function onSignal(): void {
      process.off('SIGTERM', onSignal).off('SIGINT', onSignal);
      resolve();
    }
    process.on('SIGTERM', onSignal).on('SIGINT', onSignal);
  });
  await writeLine(host.stdout, `Listening on ${url}`);
  await signalled;
  host.stderr.write('Stopping once the requests in hand are answered.\n');
  await stop();
}
