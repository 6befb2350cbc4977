import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { InputError } from '@adduce/verdict';
import { fileError, notTextError } from './errors.js';

/** Reads a whole file of at most `limit` bytes. `kind` is what the limit is for, such as "a table". */
export async function readBytes(path: string, limit: number, kind: string): Promise<Buffer> {
  try {
    // A pipe has no size, so the read is capped as well.
    const bytes = (await stat(path)).size <= limit && (await buffer(createReadStream(path, { end: limit })));
    if (bytes && bytes.length <= limit) return bytes;
  } catch (cause) {
    throw fileError(path, cause);
  }
  throw new InputError(`The file "${path}" is over the limit of ${limit / 1e6} MB for ${kind}.`);
}

/** Decodes the bytes of the file at `path`, and refuses any that are not UTF-8 text. */
export function decodeText(bytes: Uint8Array, path: string): string {
  if (bytes.includes(0)) throw notTextError(path);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch (cause) {
    throw fileError(path, cause);
  }
}
