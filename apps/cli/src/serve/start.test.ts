import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { afterAll, afterEach, expect, it, onTestFinished, vi } from 'vitest';
import { z } from 'zod';
import { serveCommand } from '../serve-command.js';
import { verifyCommand } from '../verify-command.js';
import { fakeHost } from './fake-host.js';
import { responses } from './responses.js';
import { startServer } from './start.js';

const folder = mkdtempSync(join(tmpdir(), 'adduce-serve-'));
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => vi.unstubAllEnvs());

function file(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

const TOKEN = 'a-token-for-these-tests';
const CSV = 'Port,Ships\nOslo,12\nRiga,7\n';
const table = CSV.trim()
  .split('\n')
  .map((line) => line.split(','));
const claim = 'Riga has 7 ships.';

/** Not `fetch`, which would not send another Host. With no stated length, the body is chunked. */
async function post(url, body, headers = {}) {
  const sent = request(url, { method: 'POST', headers: { 'Content-Type': 'application/json', ...headers } });
  sent.write(typeof body === 'string' ? body : JSON.stringify(body));
  const [response] = await once(sent.end(), 'response');
  return { status: response.statusCode, headers: response.headers, body: await json(response) };
}

async function start(flags = {}) {
  const fake = fakeHost();
  const { url, stop } = await startServer(
    { host: '127.0.0.1', port: 0, maxBody: 1, maxQueue: 8, ...flags },
    fake.host,
    '1.2.3',
  );
  onTestFinished(stop);
  const route = (path) => (body, headers) => post(url + path, body, headers);
  return { ...fake, url, one: route('/v1/verify'), many: route('/v1/verify-all'), check: route('/v1/check') };
}

it("gives verify's JSON for a table in any form, and loads each model once", async () => {
  const { one, seen } = await start({ tableModel: 'mine' });
  const cli = fakeHost();
  await verifyCommand(cli.host).parseAsync([claim, '--table', file('ports.csv', CSV), '--json'], { from: 'user' });
  const expected = cli.stdout.read().trim();
  for (const form of [
    table,
    [
      { Port: 'Oslo', Ships: 12 },
      { Port: 'Riga', Ships: 7 },
    ],
    { header: table[0], rows: table.slice(1) },
    { name: 'ports.csv', content: CSV },
    { name: 'ports.csv', content: btoa(CSV), encoding: 'base64' },
  ]) {
    expect(JSON.stringify((await one({ claim, table: form })).body)).toBe(expected);
  }
  expect(seen.loads).toEqual(['mine', undefined]);
});

it('reads a workbook, and shows the part of a long table that holds the evidence', async () => {
  const { one } = await start();
  const content = readFileSync(new URL('../../../../packages/readers/samples/ports.xlsx', import.meta.url), 'base64');
  expect(await one({ claim, table: { name: 'ports.xlsx', content, encoding: 'base64' } })).toMatchObject({
    status: 200,
  });
  const long = Array.from({ length: 100 }, (_, at) => ({ Port: `P${at}`, Ships: at }));
  const { body } = await one({ id: 'a', claim, table: long, excerpt: true });
  expect(responses.one.parse(body)).toEqual(body);
  expect(body).toMatchObject({ id: 'a', excerpt: { rowCount: 100, rows: { length: 30 } } });
  expect(body.excerpt.rows.at(-1).cells[1]).toEqual({ address: 'B101', text: '99' });
});

it('verifies many claims against documents, with a bad one failing alone', async () => {
  const { many } = await start();
  const documents = ['One.', { source: 'notes', text: 'Two\r\nlines.\r\n\r\nThree.' }];
  const { body } = await many({ claims: [claim, ' ', { id: 'z', claim }], documents });
  expect(responses.many.parse(body)).toEqual(body);
  expect(body.results).toMatchObject([{ id: 1 }, { id: 2, error: 'The claim is blank.' }, { id: 'z', basis: 'text' }]);
  expect(body.results[0].evidence.map(({ source }) => source)).toEqual(['document 1:1', 'notes:1', 'notes:4']);
});

it('checks a text against the tables that are sent, or its own', async () => {
  const { check } = await start();
  const { body } = await check({ text: `${claim}\n\nWe plan to grow.`, tables: [{ name: 'ports.csv', content: CSV }] });
  expect(responses.text.parse(body)).toEqual(body);
  expect(body.results).toMatchObject([
    { line: 1, verdict: 'supported', source: 'ports.csv' },
    { line: 3, exempt: 'plan' },
  ]);
  const own = await check({ text: `${claim}\n\n| Port | Ships |\n|-|-|\n| Oslo | 12 |\n| Riga | 7 |` });
  expect(own.body.results).toMatchObject([{ source: 'text:3' }]);
  expect(await check({ text: claim })).toMatchObject({
    status: 400,
    body: { error: expect.stringContaining('"tables"') },
  });
});

it.each([
  ['{', 'not valid JSON'],
  [{ table }, '"claim"'],
  [{ claim, tabel: table }, 'tabel'],
  [{ claim: 'a'.repeat(2001), table }, 'limit is 2000'],
  [{ claim, table: [] }, 'no data rows'],
  [{ claim, table, documents: ['a'] }, 'cannot be used with'],
  [{ claim, documents: [' '] }, 'blank'],
  [{ claim, table: { name: 'a.xlsx', content: '%', encoding: 'base64' } }, 'not base64'],
  [{ claim, table: { name: 'a.xlsx', content: CSV } }, 'a.xlsx'],
  [{ claim, table: Array.from({ length: 2000 }, (_, at) => ({ [`c${at}`]: 1 })) }, '2,000,000 cells'],
  [{ claim, table: file('named.csv', CSV) }, '"table": It must be'],
  [{ claim, table: { path: file('named.csv', CSV) } }, '"table": It must be'],
  [{ claim, table: { name: file('named.csv', CSV), content: '' } }, 'empty'],
  [{ claim, documents: [{ path: file('named.txt', claim) }] }, '"documents.0"'],
])('names the cause of bad request %#', async (body, cause) => {
  const { one } = await start();
  expect(await one(body)).toMatchObject({ status: 400, body: { error: expect.stringContaining(cause) } });
});

it('batches concurrent requests, spares the mates of a bad one, and refuses those past the queue', async () => {
  const { one, hold, seen, stderr } = await start({ maxQueue: 4 });
  const release = hold();
  const first = one({ claim, table });
  await vi.waitFor(() => expect(seen.batches).toHaveLength(1));
  const mates = ['bad', 'crash', 'good'].map((claim) => one({ claim, table }));
  await vi.waitFor(async () => expect(await one('{')).toMatchObject({ status: 429, headers: { 'retry-after': '1' } }));
  release();
  const answers = await Promise.all([first, ...mates]);
  expect(answers.map(({ status }) => status)).toEqual([200, 400, 500, 200]);
  expect(seen.batches[1].toSorted()).toEqual(['bad', 'crash', 'good']);
  expect(answers[2].body.error).not.toContain('private detail');
  expect(stderr.read()).toContain('private detail');
  expect((await one({ claim, table })).status).toBe(200);
});

it('limits the body, whether or not its length is stated', async () => {
  const { one } = await start();
  const body = ' '.repeat(1e6 + 1);
  expect((await one(body)).status).toBe(413);
  expect((await one(body, { 'Content-Length': body.length })).status).toBe(413);
});

it('refuses other hosts, origins and types of content', async () => {
  const { one, url } = await start({ allowHost: ['claims.example'] });
  for (const [headers, status] of [
    [{ Origin: url }, 200],
    [{ Host: 'localhost:9' }, 200],
    [{ Host: 'claims.example', Origin: 'https://claims.example' }, 200],
    [{ Host: 'other.example', Origin: 'http://other.example' }, 403],
    [{ Origin: 'http://other.example' }, 403],
    [{ Origin: 'http://127.0.0.1:9' }, 403],
    [{ Origin: 'null' }, 403],
    [{ 'Content-Type': 'text/plain' }, 415],
  ]) {
    expect([headers, (await one({ claim, table }, headers)).status]).toEqual([headers, status]);
  }
});

it('does not start beyond loopback with no token, or with a weak one', async () => {
  vi.stubEnv('ADDUCE_TOKEN', '');
  // A model that fails to load keeps this from listening even if the rule breaks.
  const host = { loadLka: () => Promise.reject(new Error('It went on.')) };
  await expect(startServer({ host: '0.0.0.0', port: 0 }, host, '')).rejects.toThrow('needs a token');
  await expect(start({ tokenFile: file('empty.txt', '\n') })).rejects.toThrow('16 to');
});

it.each(['the environment', 'a file'])('requires a token from %s', async (source) => {
  if (source === 'the environment') vi.stubEnv('ADDUCE_TOKEN', TOKEN);
  const { one, url } = await start(source === 'a file' ? { tokenFile: file('token.txt', `${TOKEN}\n`) } : {});
  for (const headers of [{}, { Authorization: TOKEN }, { Authorization: `Bearer ${TOKEN}x` }])
    expect((await one({ claim, table }, headers)).status).toBe(401);
  expect((await one({ claim, table }, { Authorization: `Bearer ${TOKEN}` })).status).toBe(200);
  expect(await (await fetch(`${url}/health`)).json()).toEqual({ status: 'ok', version: '1.2.3' });
});

it('says that its port is in use', async () => {
  const { url } = await start();
  await expect(start({ port: Number(new URL(url).port) })).rejects.toThrow('in use');
});

it('describes what it takes and gives', async () => {
  const { url, one } = await start();
  const { paths } = await (await fetch(`${url}/openapi.json`)).json();
  expect(Object.keys(paths)).toEqual(['/v1/verify', '/v1/verify-all', '/v1/check', '/health']);
  const { requestBody, responses } = paths['/v1/verify'].post;
  const fits = ({ content }, value) => z.fromJSONSchema(content['application/json'].schema).safeParse(value).success;
  expect([fits(requestBody, { claim, table }), fits(requestBody, { table })]).toEqual([true, false]);
  expect(fits(responses[200], (await one({ claim, table })).body)).toBe(true);
  expect([(await fetch(`${url}/v1/verify`)).status, (await fetch(`${url}/v2`)).status]).toEqual([405, 404]);
});

it('finishes its work on SIGTERM, and does not wait for an idle connection', async () => {
  const { host, stdout, hold, seen } = fakeHost();
  const running = serveCommand(host, '1').parseAsync(['--port', '0'], { from: 'user' });
  const url = new URL(/http\S+/.exec((await once(stdout, 'data'))[0])[0]);
  expect(url.hostname).toBe('127.0.0.1');
  await once(connect(url.port, url.hostname), 'connect');
  const release = hold();
  const answer = post(`${url}v1/verify`, { claim, table });
  await vi.waitFor(() => expect(seen.batches).toHaveLength(1));
  process.listeners('SIGTERM').at(-1)();
  await expect(fetch(`${url}health`)).rejects.toThrow();
  release();
  expect(await answer).toMatchObject({ status: 200, headers: { connection: 'close' } });
  await running;
}, 10_000);
