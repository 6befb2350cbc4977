import { mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { MAX_TABLE_BYTES, readTable } from './read.js';

const folder = mkdtempSync(join(tmpdir(), 'adduce-readers-'));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

it('reads a file with the given kind and caption', async () => {
  const path = file('ports.tsv', '\ufeffPort\tShips\nMalmö\t3\n');
  expect(await readTable(path, { kind: 'matrix', caption: 'Ports' })).toEqual({
    kind: 'matrix',
    caption: 'Ports',
    header: ['Port', 'Ships'],
    rows: [['Malmö', '3']],
    origin: { rows: [2], column: 0 },
  });
});

const huge = file('huge.csv', '');
truncateSync(huge, MAX_TABLE_BYTES + 1);

it.each([
  ['does not exist', join(folder, 'missing.csv')],
  ['is a folder', folder],
  ['The table is empty', file('empty.csv', '')],
  ['is not CSV or TSV', file('book.xlsx', 'PK\x03\x04')],
  ['not plain UTF-8', file('renamed.csv', 'PK\x03\x04\0\0')],
  ['not plain UTF-8', file('latin.csv', Buffer.from('Port,Ships\nMalmö,3', 'latin1'))],
  ['not plain UTF-8', file('wide.csv', Buffer.from('Port,Ships\nOslo,3', 'utf16le'))],
  ['limit of 20 MB', huge],
])('names the file and the cause: %s', async (cause, path) => {
  const error = await readTable(path).catch((thrown) => thrown);
  expect(error.name).toBe('InputError');
  expect(error.message).toContain(cause);
  expect(error.message).toContain(path);
});
