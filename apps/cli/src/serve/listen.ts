import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { InputError } from '@adduce/verdict';
import { getRequestListener } from '@hono/node-server';
import type { Hono } from 'hono';

export interface Listening {
  url: string;
  /** Takes no more connections, and resolves once the requests in hand are answered. */
  stop(): Promise<void>;
}

/** How long a request may take to arrive, since it holds a place in the queue; and how long once we are stopping. */
const [ARRIVAL_MS, LAST_ARRIVAL_MS] = [60_000, 5000];

export async function listen(app: Hono, host: string, port: number): Promise<Listening> {
  const answer = getRequestListener(app.fetch);
  const open = new Set<ServerResponse>();
  const server = createServer({ requestTimeout: ARRIVAL_MS }, (request, response) => {
    open.add(response);
    if (!server.listening) response.shouldKeepAlive = false;
    response.once('close', () => {
      open.delete(response);
      hangUpIfDone();
    });
    void answer(request, response);
  });

  /** `close` alone would wait for a connection that has sent nothing, as a browser's spare ones have. */
  function hangUpIfDone(): void {
    if (!server.listening && open.size === 0) server.closeAllConnections();
  }

  async function stop(): Promise<void> {
    const closed = new Promise((resolve) => server.close(resolve));
    for (const response of open) response.shouldKeepAlive = false;
    hangUpIfDone();
    // A closing server no longer applies its own time limits.
    const timer = setInterval(() => {
      for (const response of open) if (!response.req.complete) response.destroy();
    }, LAST_ARRIVAL_MS);
    await closed;
    clearInterval(timer);
  }

  await once(server.listen(port, host), 'listening').catch((cause) => {
    const reason = cause.code === 'EADDRINUSE' ? 'it is in use; choose another with --port' : cause.code;
    throw new InputError(`The server can't listen on port ${port} of ${host}: ${reason}.`, { cause });
  });
  return { url: `http://${isIPv6(host) ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`, stop };
}
