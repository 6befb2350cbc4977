import { createWriteStream } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import yauzl from 'yauzl';

/** Streams the files whose names match `wanted` into `folder`. yauzl refuses names that would lead out of it. */
export async function unzip(
  path: string,
  wanted: RegExp,
  folder: string,
  onBytes: (bytes: number, total: number) => void,
): Promise<void> {
  const zip = await yauzl.openPromise(path, { autoClose: false });
  try {
    const entries = [];
    for await (const entry of zip.eachEntry()) {
      if (wanted.test(entry.fileName) && !entry.fileName.endsWith('/')) entries.push(entry);
    }
    const total = entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0);
    let bytes = 0;
    async function* count(chunks: AsyncIterable<Buffer>) {
      for await (const chunk of chunks) {
        bytes += chunk.length;
        onBytes(bytes, total);
        yield chunk;
      }
    }
    for (const entry of entries) {
      const target = join(folder, entry.fileName);
      await mkdir(dirname(target), { recursive: true });
      const mode = entry.fileName.includes('/bin/') ? 0o777 : 0o666;
      await pipeline(await zip.openReadStreamPromise(entry), count, createWriteStream(target, { mode }));
    }
  } finally {
    zip.close();
  }
}
