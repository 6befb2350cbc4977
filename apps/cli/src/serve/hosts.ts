import { BlockList, isIP } from 'node:net';

const LOOPBACK = new BlockList();
LOOPBACK.addSubnet('127.0.0.0', 8);
LOOPBACK.addAddress('::1', 'ipv6');

/** Any other name might resolve anywhere, so it counts as beyond loopback. */
export function isLoopback(host: string): boolean {
  const family = isIP(host);
  return family ? LOOPBACK.check(host, family === 6 ? 'ipv6' : 'ipv4') : host.toLowerCase() === 'localhost';
}

/**
 * Whether a request's host is this server. A stranger's page can point its own name at us (DNS rebinding), but not an
 * address. The port is not compared, since a tunnel or a container changes it.
 */
export function isOwnHost(hostname: string, bound: string, allowed: string[] = []): boolean {
  const name = hostname.replace(/^\[(.*)\]$/, '$1');
  if (isLoopback(name) || [bound, ...allowed].some((each) => each.toLowerCase() === name)) return true;
  return !isLoopback(bound) && isIP(name) > 0;
}

/** Programs send no origin. The scheme is not compared, since a proxy may have ended the TLS. */
export function isOwnOrigin(origin: string | undefined, host: string): boolean {
  return origin === undefined || (URL.canParse(origin) && new URL(origin).host === host);
}
