import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { afterAll, expect, it, onTestFinished } from 'vitest';
import { fakeHost } from '../serve/fake-host.js';
import { createMcpServer } from './tools.js';

const folder = mkdtempSync(join(tmpdir(), 'adduce-mcp-'));
afterAll(() => rmSync(folder, { recursive: true }));

function at(path) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  return join(folder, path);
}

const claims = ['Riga has 7 ships.'];
for (const name of ['root', 'root-other']) {
  writeFileSync(at(`${name}/ports.csv`), 'Port,Ships\nOslo,12\nRiga,7\n');
  writeFileSync(at(`${name}/notes/a.txt`), `This lies in ${name}.`);
}
writeFileSync(at('root/notes/picture.png'), '');
symlinkSync(at('root/notes'), at('root/notes/loop'));
symlinkSync(at('root-other'), at('root/notes/.hidden'));
symlinkSync(at('root'), at('way-in'));
symlinkSync(at('root-other/ports.csv'), at('root/out.csv'));
symlinkSync(at('root-other'), at('root/out'));
symlinkSync(at('root-other/notes/a.txt'), at('root/leaky/deep/b.txt'));
symlinkSync(at('root/leaky'), at('root/indirect/in'));

async function start(root = [at('way-in')]) {
  const fake = fakeHost();
  const [near, far] = InMemoryTransport.createLinkedPair();
  await (await createMcpServer({ root }, fake.host, '1')).connect(far);
  const client = new Client({ name: 'test', version: '1' });
  await client.connect(near);
  onTestFinished(() => client.close());
  return {
    ...fake,
    client,
    verify: (args) => client.callTool({ name: 'verify_claims', arguments: { claims, ...args } }),
  };
}

const refusal = (cause) => ({ isError: true, content: [{ text: expect.stringContaining(cause) }] });

it('lists its tools', async () => {
  const { client } = await start();
  expect((await client.listTools()).tools).toMatchObject([
    { name: 'verify_claims', inputSchema: { required: ['claims'] }, annotations: { readOnlyHint: true } },
    { name: 'check_text', inputSchema: { required: ['text'] } },
  ]);
});

it('verifies against a table that is named or sent', async () => {
  const { verify } = await start([at('root/notes'), at('way-in')]);
  for (const table of [{ path: 'ports.csv' }, { path: at('way-in/ports.csv') }, [{ Port: 'Riga', Ships: 7 }]]) {
    const { content, structuredContent } = await verify({ table });
    expect(structuredContent.results).toMatchObject([{ id: 1, verdict: 'supported', evidence: [{ text: '7' }] }]);
    expect(JSON.parse(content[0].text)).toEqual(structuredContent);
  }
});

it('reads a folder of documents, and says what it skipped', async () => {
  const { verify } = await start();
  const { results, warnings } = (await verify({ documents: [{ path: 'notes' }, 'Sent.'] })).structuredContent;
  expect(results[0].evidence.map(({ text }) => text)).toEqual(['Sent.', 'This lies in root.']);
  expect(warnings).toEqual([expect.stringContaining('.hidden'), expect.stringContaining('picture.png')]);
});

it('checks a text', async () => {
  const { client } = await start();
  const answer = await client.callTool({
    name: 'check_text',
    arguments: { text: claims[0], tables: [{ path: 'ports.csv' }] },
  });
  expect(answer.structuredContent.results).toMatchObject([{ line: 1, verdict: 'supported', source: 'ports.csv' }]);
});

it.each([
  '../root-other/ports.csv',
  at('root-other/ports.csv'),
  'out.csv',
  'out/ports.csv',
  'out/gone.csv',
  '..',
  '-',
  'a\0',
])('does not read path %#, which is not under a root', async (path) => {
  const { verify } = await start();
  expect(await verify({ table: { path } })).toMatchObject(refusal('is not a file or folder under'));
  expect(await verify({ documents: [{ path }] })).toMatchObject(refusal('is not a file or folder under'));
});

it.each(['leaky', 'indirect'])('refuses the folder %s, from which a link leads out', async (path) => {
  const { verify } = await start();
  expect(await verify({ documents: [{ path }] })).toMatchObject(refusal('b.txt" leads to nothing that may be read'));
});

it('reads no file with no root', async () => {
  const { verify } = await start([]);
  expect(await verify({ table: { path: at('root/ports.csv') } })).toMatchObject(refusal('no --root'));
  await expect(start([at('root/ports.csv')])).rejects.toThrow('takes folders');
});

it('refuses a misspelt field, and keeps a fault to its log', async () => {
  const { verify, stderr } = await start();
  expect(await verify({ tabel: [] })).toMatchObject(refusal('tabel'));
  expect(await verify({ claims: ['crash'] })).toMatchObject(refusal('unexpected fault'));
  expect(stderr.read()).toContain('private detail');
});
