import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { afterAll, expect, it } from 'vitest';

const bin = fileURLToPath(new URL('../bin/adduce.js', import.meta.url));
const cwd = mkdtempSync(join(tmpdir(), 'adduce-bin-'));
afterAll(() => rmSync(cwd, { recursive: true }));

writeFileSync(join(cwd, 'ports.csv'), 'Port,Ships\nOslo,12\n');
writeFileSync(join(cwd, 'empty.csv'), '');
writeFileSync(join(cwd, 'blank.jsonl'), '{"claim": ""}\n'.repeat(20_000));
mkdirSync(join(cwd, 'no-model'));

const adduce = (...args) => spawnSync(process.execPath, [bin, ...args], { cwd, encoding: 'utf8' });

it.each([
  ['a missing file', ['Oslo has 12.', '--table', 'gone.csv'], 'gone.csv'],
  ['an empty table', ['Oslo has 12.', '--table', 'empty.csv'], 'is empty'],
  ['a blank claim', ['  ', '--table', 'ports.csv'], 'is blank'],
  ['a folder with no model', ['Oslo has 12.', '--table', 'ports.csv', '--model', 'no-model'], 'no-model'],
  ['a kind and no table', ['Oslo has 12.', '--kind', 'entity'], '--table'],
  ['an unknown kind', ['Oslo has 12.', '--table', 'ports.csv', '--kind', 'round'], 'round'],
])('gives one line and exit 2 for %s', (_, args, cause) => {
  const { status, stdout, stderr } = adduce('verify', ...args);
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr.trimEnd().split('\n')).toEqual([expect.stringContaining(cause)]);
});

it.each([
  [['serve', '--port', 'http'], 'whole number'],
  [['serve', '--port', '0', '--token-file', 'gone.txt'], 'gone.txt'],
  [['mcp', '--root', 'gone'], 'gone'],
])('refuses to start as %j', (args, cause) => {
  expect(adduce(...args)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(cause) });
});

it('lists its commands', () => {
  expect(adduce('--help')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/verify.*serve.*mcp.*lka.*decker/s),
  });
});

it('stops quietly when its reader leaves, and keeps its exit code', async () => {
  const child = spawn(process.execPath, [bin, 'verify', '--claims', 'blank.jsonl', '--json'], { cwd });
  child.stdout.once('data', () => child.stdout.destroy());
  const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
  expect({ stderr, status }).toEqual({ stderr: '', status: 2 });
});
