import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createTable } from '@adduce/tables';
import { afterAll, expect, it } from 'vitest';
import { readClaims } from './claims.js';

const folder = mkdtempSync(join(tmpdir(), 'adduce-claims-'));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

async function read(path, options) {
  const lines = [];
  for await (const line of readClaims(path, options)) lines.push(line);
  return lines;
}

const jsonl = (...lines) => lines.map((line) => (typeof line === 'string' ? line : JSON.stringify(line))).join('\r\n');
const ports = file('ports.csv', 'Port,Ships\nOslo,12\n');
const table = createTable([['Name'], ['Ada']]);

it('takes tables by path, as rows, as records, or from the options', async () => {
  const text = jsonl(
    { id: 'a', claim: 'One.', table: 'ports.csv' },
    '',
    { claim: 'Two.', table: ports },
    {
      id: 0,
      claim: 'Three.',
      table: [
        ['Port', 'Ships'],
        ['Oslo', 12],
      ],
    },
    { Claim: 'Four.', table: [{ Port: 'Oslo', Ships: 12 }] },
    { claim: 'Five.' },
  );
  const lines = await read(file('forms.jsonl', `\ufeff${text}`), { table });
  expect(lines.map((line) => line.id)).toEqual(['a', 3, 0, 5, 6]);
  for (const line of lines.slice(0, 4))
    expect(line.table).toMatchObject({ header: ['Port', 'Ships'], rows: [['Oslo', '12']] });
  expect(lines[1].table).toBe(lines[0].table);
  expect(lines[4].table).toBe(table);
});

it.each([
  ['{"claim": ', 1, 'not valid JSON'],
  ['null', 1, 'not a JSON object'],
  [{ id: 'x' }, 'x', '"claim" field is missing'],
  [{ id: 'x', claim: ' ' }, 'x', 'blank'],
  [{ id: {}, claim: 'A.' }, 1, 'The id must be'],
  [{ claim: 'A.' }, 1, 'no table'],
  [{ claim: 'A.', table: 'gone.csv' }, 1, 'does not exist'],
  [{ claim: 'A.', table: 'a\0b' }, 1, 'not a file name'],
  [{ claim: 'A.', table: [] }, 1, 'no data rows'],
  [{ claim: 'A.', table: 7 }, 1, 'list of rows'],
])('reports the bad line %j and goes on', async (bad, id, cause) => {
  const lines = await read(file('bad.jsonl', jsonl(bad, { claim: 'Fine.', table: 'ports.csv' })));
  expect(lines[0]).toEqual({ id, error: expect.stringContaining(cause) });
  expect(lines[1].claim).toBe('Fine.');
});

it('reads CSV with a title, semicolons, rows as JSON and bad rows', async () => {
  const text = 'To check\nID;Claim;Table\n007;"A; b.";ports.csv\n;C.;"[[""x""],[1]]"\n9;D; e.;ports.csv\n10;"F.\n11;G.';
  expect(await read(file('claims.csv', text))).toMatchObject([
    { id: '007', claim: 'A; b.', table: { rows: [['Oslo', '12']] } },
    { id: 4, claim: 'C.', table: { rows: [['1']] } },
    { id: 5, error: expect.stringContaining('more cells') },
    { id: 6, error: expect.stringContaining('opens a quote') },
  ]);
});

it.each([
  ['long.jsonl', '', (claim) => JSON.stringify({ claim })],
  ['long.csv', 'claim\n', (claim) => `"${claim}"`],
])('loses nothing between the chunks of %s, and can stop early', async (name, header, format) => {
  const claims = Array.from({ length: 9000 }, (_, index) => `港の船は ${index} 隻, at most.`);
  const lines = await read(file(name, header + claims.map(format).join('\r\n')), { table });
  expect(lines.map((line) => line.claim)).toEqual(claims);

  const stopped = readClaims(join(folder, name), { table });
  await stopped.next();
  expect(await stopped.return()).toEqual({ done: true, value: undefined });
});

it.each([
  ['does not exist', join(folder, 'missing.jsonl')],
  ['is a folder', folder],
  ['holds no claims', file('empty.jsonl', '\n')],
  ['column named "claim"', ports],
  ['more than one column', file('twice.csv', 'claim,Claim\na,b')],
  ['one JSON object a line', file('array.json', '[{"claim": "A."}]')],
  ['not plain UTF-8', file('wide.csv', Buffer.from('claim\nA.', 'utf16le'))],
])('refuses a file that %s', async (cause, path) => {
  await expect(read(path)).rejects.toMatchObject({ name: 'InputError', message: expect.stringContaining(cause) });
});

it('takes a context in place of a table, and counts its lines', async () => {
  const path = file(
    'context.jsonl',
    jsonl(
      { claim: 'A.', context: ['One.\r\nTwo.', 'Three.'] },
      { claim: 'B.', context: 'One.', table: 'ports.csv' },
      { claim: 'C.', context: [1] },
      { claim: 'D.', context: ' ' },
    ),
  );
  const context = [
    { text: 'One.\nTwo.', source: 'context', line: 1 },
    { text: 'Three.', source: 'context', line: 3 },
  ];
  expect(await read(path, { table })).toEqual([
    { id: 1, claim: 'A.', context },
    { id: 2, error: expect.stringContaining('both a table and a context') },
    { id: 3, error: expect.stringContaining('must be text') },
    { id: 4, claim: 'D.', table },
  ]);
  expect((await read(path, { evidenceOptional: true }))[3]).toStrictEqual({ id: 4, claim: 'D.' });
});
