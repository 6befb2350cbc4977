import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeEach, expect, it, vi } from 'vitest';
import { modelFile } from './hub.js';

const SHA = 'c0ffee'.padEnd(40, '0');
const root = mkdtempSync(join(tmpdir(), 'adduce-hub-'));
const hub = { home: '', requests: [], cutOff: false };

const server = createServer(({ url, headers }, response) => {
  const { pathname } = new URL(url, endpoint);
  hub.requests.push(pathname);
  const file = pathname.split(`/resolve/${SHA}/`)[1];
  if (pathname.includes('/private/') && headers.authorization !== 'Bearer hf_test') response.writeHead(401).end();
  else if (pathname.endsWith('/revision/main')) response.end(JSON.stringify({ sha: SHA }));
  else if (file === 'absent') response.writeHead(404, { 'x-error-code': 'EntryNotFound' }).end();
  else if (file === 'broken') response.writeHead(503).end('Try later');
  else if (file !== 'weights') response.writeHead(404).end();
  else if (hub.cutOff) response.writeHead(200, { 'content-length': 10 }).write('01234', () => response.destroy());
  else response.end('0123456789');
}).listen(0, '127.0.0.1');
await once(server, 'listening');
const endpoint = `http://127.0.0.1:${server.address().port}`;

beforeEach(() => {
  Object.assign(hub, { home: mkdtempSync(join(root, 'home-')), requests: [], cutOff: false });
  for (const name of ['HF_TOKEN', 'HF_HUB_OFFLINE', 'HF_HUB_CACHE', 'HUGGINGFACE_HUB_CACHE'])
    vi.stubEnv(name, undefined);
  vi.stubEnv('HF_HOME', hub.home);
  vi.stubEnv('HF_ENDPOINT', `${endpoint}/`);
});

afterAll(() => {
  vi.unstubAllEnvs();
  server.close();
  rmSync(root, { recursive: true });
});

it("downloads once, silently, into Hugging Face's own layout", async () => {
  const [onDownload, log] = [vi.fn(), vi.spyOn(console, 'log')];
  const path = await modelFile('owner/model', 'weights', { onDownload });
  expect(path).toBe(join(hub.home, 'hub/models--owner--model/snapshots', SHA, 'weights'));
  expect(readFileSync(path, 'utf8')).toBe('0123456789');
  expect(await modelFile('owner/model', 'weights', { onDownload })).toBe(path);
  expect(hub.requests).toHaveLength(2);
  expect(onDownload.mock.calls).toEqual([['owner/model', 'weights', 10]]);
  expect(log).not.toHaveBeenCalled();
});

it('takes a cache folder and a fetch', async () => {
  const options = { cacheDir: join(hub.home, 'elsewhere'), fetch: vi.fn(fetch) };
  expect(await modelFile('owner/model', 'weights', options)).toContain(options.cacheDir);
  expect(options.fetch).toHaveBeenCalledTimes(2);
});

it('uses only the cache when offline', async () => {
  const path = await modelFile('owner/model', 'weights');
  await modelFile('owner/model', 'absent');
  vi.stubEnv('HF_HUB_OFFLINE', '1');
  hub.requests = [];
  expect(await modelFile('owner/model', 'weights')).toBe(path);
  expect(await modelFile('owner/model', 'absent')).toBeUndefined();
  await expect(modelFile('owner/model', 'other')).rejects.toThrow('HF_HUB_OFFLINE is set');
  await expect(modelFile('owner/other', 'weights')).rejects.toThrow('HF_HUB_OFFLINE is set');
  expect(hub.requests).toEqual([]);
});

it('sends the token', async () => {
  await expect(modelFile('owner/private', 'weights')).rejects.toThrow('it answered 401');
  vi.stubEnv('HF_TOKEN', 'hf_test');
  expect(readFileSync(await modelFile('owner/private', 'weights'), 'utf8')).toBe('0123456789');
});

it('keeps nothing of a download that is cut off', async () => {
  hub.cutOff = true;
  await expect(modelFile('owner/model', 'weights')).rejects.toThrow('the hub did not give its weights');
  expect(readdirSync(hub.home, { recursive: true }).filter((path) => path.includes('weights'))).toEqual([]);
  hub.cutOff = false;
  expect(readFileSync(await modelFile('owner/model', 'weights'), 'utf8')).toBe('0123456789');
});

it("remembers that a file is missing on the hub's word, and not on a mirror's", async () => {
  for (const file of ['absent', 'absent', 'unmirrored', 'unmirrored']) {
    expect(await modelFile('owner/model', file)).toBeUndefined();
  }
  expect(hub.requests.map((path) => path.split('/').at(-1))).toEqual(['main', 'absent', 'unmirrored', 'unmirrored']);
});

it('does not take a failure for a missing file', async () => {
  await expect(modelFile('owner/model', 'broken')).rejects.toThrow('it answered 503');
});

it('asks nothing for a folder, or for what is no hub name', async () => {
  expect(await modelFile(hub.home, 'weights')).toBeUndefined();
  await expect(modelFile('./no/such/folder', 'weights')).rejects.toThrow('There is no folder ./no/such/folder');
  expect(hub.requests).toEqual([]);
});
