import type { Context, MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { secureHeaders } from 'hono/secure-headers';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { isOwnHost, isOwnOrigin } from './hosts.js';
import { bearsToken } from './token.js';

export const refuse = (c: Context, status: ContentfulStatusCode, error: string, headers?: Record<string, string>) =>
  c.json({ error }, status, headers);

const [NONE, SELF] = [["'none'"], ["'self'"]];

export const strictHeaders = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: NONE,
    scriptSrc: SELF,
    styleSrc: SELF,
    connectSrc: SELF,
    baseUri: NONE,
    formAction: NONE,
    frameAncestors: NONE,
    // Makes the browser refuse any string as markup.
    requireTrustedTypesFor: ["'script'"],
    trustedTypes: NONE,
  },
  // That is for whoever ends the TLS to decide.
  strictTransportSecurity: false,
});

export function ownSiteOnly(bound: string, allowed?: string[]): MiddlewareHandler {
  return async (c, next) => {
    const { host, hostname } = new URL(c.req.url);
    if (!isOwnHost(hostname, bound, allowed))
      return refuse(c, 403, `This server does not answer to "${hostname}"; see --allow-host.`);
    if (!isOwnOrigin(c.req.header('origin'), host)) return refuse(c, 403, 'Requests from other origins are refused.');
    await next();
  };
}

export function requireToken(token?: string): MiddlewareHandler {
  return async (c, next) => {
    if (token === undefined || bearsToken(c.req.header('authorization'), token)) return next();
    return refuse(c, 401, 'The token is missing or wrong.', { 'WWW-Authenticate': 'Bearer' });
  };
}

export const requireJson: MiddlewareHandler = async (c, next) => {
  if (/^application\/json\s*(?:;|$)/i.test(c.req.header('content-type') ?? '')) return next();
  return refuse(c, 415, 'Send the body with "Content-Type: application/json".');
};

/** A request counts from before its body is read, so that the two limits together bound what is held. */
export function limitQueue(most: number): MiddlewareHandler {
  let inHand = 0;
  return async (c, next) => {
    if (inHand >= most) return refuse(c, 429, 'The queue is full; try again shortly.', { 'Retry-After': '1' });
    inHand++;
    await next().finally(() => inHand--);
  };
}

export function limitBody(megabytes: number): MiddlewareHandler {
  const onError = (c: Context) => refuse(c, 413, `The request is over the limit of ${megabytes} MB.`);
  return bodyLimit({ maxSize: megabytes * 1e6, onError });
}
