import { createReadStream } from 'node:fs';
import { pipeline, type Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { InputError } from '@adduce/verdict';
import { fileError, notTextError } from './errors.js';

const CHUNK_BYTES = 1 << 16;
export const MAX_LINE_LENGTH = 1_000_000;

/** A UTF-8 file's lines, some hundreds at a time, with the number of the first. A name that ends in `.gz` is unzipped. */
export async function* readLines(path: string): AsyncGenerator<{ first: number; lines: string[] }> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  let first = 1;
  let rest = '';
  try {
    for await (const chunk of bytesOf(path)) {
      if (chunk.includes(0)) throw notTextError(path);
      const text = rest + decoder.decode(chunk, { stream: true });
      // A chunk may end between the two halves of a CRLF.
      const lines = text.split(text.includes('\r') ? /\r\n|\n|\r(?!$)/ : '\n');
      if (lines[0].length > MAX_LINE_LENGTH) {
        throw new InputError(`${path} can't be read at line ${first}: it is over a million characters long.`);
      }
      rest = lines.pop() as string;
      yield { first, lines };
      first += lines.length;
    }
    yield { first, lines: (rest + decoder.decode()).split('\r') };
  } catch (cause) {
    const { code, message } = cause as NodeJS.ErrnoException;
    if (code?.startsWith('Z_')) throw new InputError(`${path} can't be read at line ${first}: ${message}.`, { cause });
    throw fileError(path, cause);
  }
}

function bytesOf(path: string): Readable {
  const file = createReadStream(path, { highWaterMark: CHUNK_BYTES });
  return /\.gz$/i.test(path) ? pipeline(file, createGunzip({ chunkSize: CHUNK_BYTES }), () => {}) : file;
}
