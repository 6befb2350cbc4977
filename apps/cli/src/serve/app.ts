import type { Writable } from 'node:stream';
import { InputError } from '@adduce/verdict';
import { Hono } from 'hono';
import type { z } from 'zod';
import { explain } from './faults.js';
import { limitBody, limitQueue, ownSiteOnly, refuse, requireJson, requireToken, strictHeaders } from './guards.js';
import type { Models } from './models.js';
import { describeApi } from './openapi.js';
import { createOperations } from './operations.js';
import { PAGE } from './page.js';
import { SCRIPT } from './page-script.js';
import { STYLE } from './page-style.js';
import { parseRequest } from './requests.js';
import { ROUTES, requests } from './routes.js';
import { passagesOf, tableOf } from './sent-evidence.js';

export interface AppOptions {
  host: string;
  allowHost?: string[];
  token?: string;
  /** In MB. */
  maxBody: number;
  maxQueue: number;
  version: string;
  log: Writable;
}

export function createApp(models: Models, options: AppOptions): Hono {
  const { token, version } = options;
  const operations = createOperations(models, { table: tableOf, documents: passagesOf });
  const description = describeApi(version, token !== undefined);
  const app = new Hono();

  function post<Request>(
    path: string,
    schema: z.ZodType<Request>,
    run: (request: Request, signal: AbortSignal) => Promise<object>,
  ) {
    app.post(path, requireJson, async (c) =>
      c.json(await run(parseRequest(schema, await c.req.text()), c.req.raw.signal)),
    );
    app.all(path, (c) => refuse(c, 405, 'This route takes POST.', { Allow: 'POST' }));
  }

  app.use(strictHeaders, ownSiteOnly(options.host, options.allowHost));
  app.get('/', (c) => c.html(PAGE));
  app.get('/page.js', (c) => c.body(SCRIPT, 200, { 'Content-Type': 'text/javascript; charset=utf-8' }));
  app.get('/page.css', (c) => c.body(STYLE, 200, { 'Content-Type': 'text/css; charset=utf-8' }));
  app.get('/health', (c) => c.json({ status: 'ok', version }));
  app.get('/openapi.json', (c) => c.json(description));

  app.use('/v1/*', requireToken(token), limitQueue(options.maxQueue), limitBody(options.maxBody));
  post(ROUTES.one.path, requests.one, operations.one);
  post(ROUTES.many.path, requests.many, operations.many);
  post(ROUTES.text.path, requests.text, operations.text);

  app.notFound((c) => refuse(c, 404, 'There is no such route; /openapi.json lists them.'));
  app.onError((error, c) =>
    refuse(c, error instanceof InputError ? 400 : 500, explain(error, options.log, c.req.raw.signal)),
  );
  return app;
}
