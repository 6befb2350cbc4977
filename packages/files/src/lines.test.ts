import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { emptyFolder } from '../../../tests/example.js';
import { readLines } from './lines.js';

async function read(context, name, content) {
  const path = join(emptyFolder(context), name);
  if (content !== undefined) writeFileSync(path, content);
  const all = [];
  for await (const { first, lines } of readLines(path)) {
    expect(first).toBe(all.length + 1);
    all.push(...lines);
  }
  return all;
}

test('takes any line ends, a byte-order mark and gzip', async (context) => {
  const text = '\ufeffa\r\nb\n\nc\rd\r';
  expect(await read(context, 'a.txt', text)).toEqual(['a', 'b', '', 'c', 'd', '']);
  expect(await read(context, 'a.GZ', gzipSync(text))).toEqual(['a', 'b', '', 'c', 'd', '']);
});

test('a chunk may end inside a CRLF or a character', async (context) => {
  const start = 'a'.repeat(2 ** 16 - 1);
  expect(await read(context, 'a.txt', `${start}\r\nb`)).toEqual([start, 'b']);
  expect(await read(context, 'a.txt', `${start}港\nb`)).toEqual([`${start}港`, 'b']);
});

test.for([
  ['does not exist', 'a.txt', undefined],
  ['is a folder', '.', undefined],
  ['not plain UTF-8', 'a.txt', Buffer.from('café', 'latin1')],
  ['not plain UTF-8', 'a.txt', Buffer.from('cafe', 'utf16le')],
  ['line 2: it is over a million', 'a.txt', `a\n${'b'.repeat(1_000_001)}\n`],
  ['unexpected end of file', 'a.gz', gzipSync('a\nb').subarray(0, 12)],
])('refuses a file with "%s"', async ([cause, name, content], context) => {
  await expect(read(context, name, content)).rejects.toMatchObject({
    name: 'InputError',
    message: expect.stringContaining(cause),
  });
});
