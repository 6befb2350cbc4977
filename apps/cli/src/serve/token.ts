import { createHash, timingSafeEqual } from 'node:crypto';
import { readBytes } from '@adduce/files';
import { InputError } from '@adduce/verdict';

/** No option takes the token itself, since other users can read a command line. */
export async function readToken(file?: string): Promise<string | undefined> {
  const text = file === undefined ? process.env.ADDUCE_TOKEN || undefined : await readBytes(file, 1e6, 'a token');
  const token = text?.toString().trim();
  if (token === undefined || /^[!-~]{16,1000}$/.test(token)) return token;
  throw new InputError(`The token in ${file ?? 'ADDUCE_TOKEN'} must be 16 to 1,000 ASCII characters, with no spaces.`);
}

/** Compares digests, so that the time taken shows neither the token nor its length. */
export function bearsToken(authorization: string | undefined, token: string): boolean {
  const digest = (text: string) => createHash('sha256').update(text).digest();
  return timingSafeEqual(digest(/^Bearer +(\S+)$/i.exec(authorization ?? '')?.[1] ?? ''), digest(token));
}
