import { createReadStream } from 'node:fs';
import { pipeline, type Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { InputError } from '@adduce/verdict';

const CHUNK_BYTES = 1 << 16;
const LONGEST_LINE = 1_000_000;

/** A file's lines, some hundreds at a time, with the number of the first. A name that ends in `.gz` is unzipped. */
export async function* readLines(path: string): AsyncGenerator<{ first: number; lines: string[] }> {
  const file = createReadStream(path, { highWaterMark: CHUNK_BYTES });
  const bytes: Readable = /\.gz$/i.test(path)
    ? pipeline(file, createGunzip({ chunkSize: CHUNK_BYTES }), () => {})
    : file;
  let first = 1;
  let rest = '';
  try {
    for await (const chunk of bytes.setEncoding('utf8')) {
      const text = rest + chunk;
      // A chunk may end between the two halves of a CRLF.
      const lines = text.split(text.includes('\r') ? /\r\n|\n|\r(?!$)/ : '\n');
      rest = lines.pop() as string;
      if (rest.length > LONGEST_LINE) throw new Error('it is over a million characters long');
      yield { first, lines };
      first += lines.length;
    }
  } catch (cause) {
    const { code, message } = cause as NodeJS.ErrnoException;
    if (code === 'ENOENT') throw new InputError(`The file "${path}" does not exist.`, { cause });
    throw new InputError(`${path} can't be read at line ${first}: ${message}.`, { cause });
  }
  yield { first, lines: [rest] };
}
