import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Writable } from 'node:stream';
import { createVerifier } from '@adduce/verdict';
import { afterAll, expect, it, vi } from 'vitest';
import { checkCommand } from './check-command.js';
import { verifyCommand } from './verify-command.js';

const folder = mkdtempSync(join(tmpdir(), 'adduce-report-'));
afterAll(() => rmSync(folder, { recursive: true }));

const at = (name) => join(folder, name);
function file(name, content) {
  writeFileSync(at(name), content);
  return at(name);
}

mkdirSync(at('notes'));
const note = file('notes/a.md', 'Oslo is a port.');
const ports = file('ports.csv', 'Port,Ships\nOslo,12\nRiga,7\n');
const web = file('web.html', '<table><tr><th>Port<th>Ships<tr><td>Cork<td>3</table>');
const text = file('text.md', '# Harbours\n\nIn all:\n\n- Oslo has 12 ships. We hope to grow.\n');
const claims = file('claims.csv', 'claim,table\nOne,ports.csv\nTwo,missing.csv\nThree,web.html\n');
const jsonClaims = file('claims.jsonl', '{"claim":"One","table":"./web.html"}');
symlinkSync(ports, at('link.html'));

async function run(command, ...args) {
  const seen = { stdout: '', code: 0 };
  const load = vi.fn(async () => ({
    target: { engine: 'onnx', device: 'cpu', precision: 'float32' },
    ...createVerifier(async (items) =>
      items.map(({ claim }) => ({
        claim,
        verdict: 'refuted',
        confidence: 1,
        probabilities: { supported: 0, refuted: 1, unknown: 0 },
        basis: 'table',
        evidence: [{ type: 'cell', row: 0, column: 1, address: 'B2', text: '12', weight: 1 }],
      })),
    ),
  }));
  const host = {
    loadLka: load,
    loadDecker: load,
    stdout: new Writable({
      write(chunk, _, done) {
        seen.stdout += chunk;
        done();
      },
    }),
    stderr: new Writable({ write: (_, __, done) => done() }),
    setExitCode: (code) => Object.assign(seen, { code }),
  };
  const parsed = command(host).exitOverride().parseAsync(args, { from: 'user' });
  const error = await parsed.then(() => undefined).catch((thrown) => thrown);
  return { ...seen, load, error };
}

const marked = (path) => readFileSync(path, 'utf8').match(/(?<=class="evidence"[^>]*><bdi>)\w+/g);

it.for([
  ['a claim', 1, ['12'], verifyCommand, 'One', '--table', ports],
  ['claims, each with its own table', 2, ['12', '3'], verifyCommand, '--claims', claims],
  ['a text', 1, ['12'], checkCommand, text, '--table', ports],
])('replaces the report for %s, and changes no output', async ([, code, cells, ...args]) => {
  const out = file('out.html', 'old');
  const { stdout } = await run(...args, '--fail-on', 'refuted');
  expect(await run(...args, '--fail-on', 'refuted', '--report', out)).toMatchObject({ stdout, code, error: undefined });
  expect(marked(out)).toEqual(cells);
  expect(readdirSync(folder).join()).not.toContain('partial');
});

it("keeps a text's headings, and passes on --tolerance", async () => {
  const { load } = await run(checkCommand, text, '--table', ports, '--tolerance', '10%', '--report', at('text.html'));
  const [prose] = readFileSync(at('text.html'), 'utf8').split('</section>');
  expect(prose.match(/(?<=<h2[^>]*>)[^<]+/g)).toEqual(['Harbours']);
  expect(load.mock.calls[0][0].tolerance).toBe(0.1);
});

it.for([
  ['name of a file', '', verifyCommand, 'One'],
  ['is a folder', folder, verifyCommand, 'One'],
  ['folder does not exist', at('no/out.html'), verifyCommand, 'One'],
  ['would replace', ports, verifyCommand, 'One', '--table', ports],
  ['would replace', at('link.html'), verifyCommand, 'One', '--table', ports],
  ['would replace', claims, verifyCommand, '--claims', claims],
  ['would replace', web, verifyCommand, '--claims', claims],
  ['would replace', web, verifyCommand, '--claims', jsonClaims],
  ['would replace', text, checkCommand, text, '--table', ports],
  ['would replace', web, checkCommand, text, '--table', ports, '--table', web],
  ['outside that folder', note, verifyCommand, 'One', '--document', at('notes')],
  ['outside that folder', at('notes/new.html'), checkCommand, text, '--document', at('notes')],
])('refuses bad path %# before a model loads: %s', async ([message, path, ...args]) => {
  const { error, load } = await run(...args, '--report', path);
  expect(error).toMatchObject({ name: 'InputError', message: expect.stringContaining(message) });
  expect(load).not.toHaveBeenCalled();
});

it('leaves the old report when a run fails', async () => {
  const out = file('kept.html', 'old');
  const { error } = await run(verifyCommand, '--claims', at('missing.csv'), '--report', out);
  expect([error.name, readFileSync(out, 'utf8')]).toEqual(['InputError', 'old']);
});
