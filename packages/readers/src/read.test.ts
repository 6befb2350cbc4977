import { mkdtempSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { afterAll, expect, it, vi } from 'vitest';
import { MAX_TABLE_BYTES, parseTable, readTable } from './read.js';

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

it('reads CSV from standard input, up to the limit', async () => {
  const piped = (...chunks) => {
    vi.spyOn(process, 'stdin', 'get').mockReturnValueOnce(Readable.from(chunks) as never);
    return readTable('-');
  };
  expect((await piped(Buffer.from('Port;Ships\nOs'), Buffer.from('lo;1,5\n'))).rows).toEqual([['Oslo', '1.5']]);
  await expect(piped()).rejects.toThrow('standard input: The table is empty.');
  await expect(piped(Buffer.alloc(MAX_TABLE_BYTES + 1))).rejects.toThrow('limit of 20 MB');
});

it('refuses a sheet for a file that has none', async () => {
  await expect(readTable(file('one.csv', 'Port\nOslo'), { sheet: 'May' })).rejects.toThrow('leave out the sheet "May"');
});

const huge = file('huge.csv', '');
truncateSync(huge, MAX_TABLE_BYTES + 1);

it.each([
  ['does not exist', join(folder, 'missing.csv')],
  ['is a folder', folder],
  ['The table is empty', file('empty.csv', '')],
  ['save it as .xlsx or CSV', file('book.xls', 'old')],
  ["can't be read as a workbook", file('book.xlsx', 'PK\x03\x04')],
  ["can't be read as Parquet", file('cut.parquet', 'PAR1')],
  ['is empty', file('empty.xlsx', '')],
  ['holds JSON', file('records.txt', '[{"Port": "Oslo"},\n{"Port": "Riga"}]')],
  ['There is no table', file('prose.md', '# Ports\n\nOslo is one.')],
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

it.each(['ports.xlsx', 'ports-snappy.parquet'])('reads the content of %s as it reads the file', async (name) => {
  const path = join(import.meta.dirname, '../samples', name);
  const inside = new Uint8Array([0, ...readFileSync(path), 0]).subarray(1, -1);
  expect(await parseTable(inside, name)).toEqual(await readTable(path));
});

it("holds content to its format's limit", async () => {
  await expect(parseTable(new Uint8Array(2e6 + 1), 'long.md')).rejects.toThrow('over the limit of 2 MB');
});
