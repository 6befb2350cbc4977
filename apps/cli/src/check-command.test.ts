import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, sep } from 'node:path';
import { Writable } from 'node:stream';
import { createVerifier, InputError } from '@adduce/verdict';
import { afterAll, expect, it, vi } from 'vitest';
import { checkCommand } from './check-command.js';

const folder = mkdtempSync(join(tmpdir(), 'adduce-check-'));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

const ports = file('ports.csv', 'Port,Ships\nOslo,12\nRiga,7\n');
const report = file('report.md', '# Ports\n\nOslo has 12 ships. It has 9 ships.\nWe hope to grow.\n');

/** Supports a claim whose number is anywhere in the source. */
const loader = (basis, evidence) =>
  vi.fn(async () => ({
    target: { engine: 'onnx', device: 'cpu', precision: 'float32' },
    ...createVerifier(async (items) =>
      items.map(({ claim, source }) => {
        const texts = source.rows?.flat() ?? source.passages.flatMap(({ text }) => text.split(' '));
        const verdict = texts.includes(claim.match(/\d+/)[0]) ? 'supported' : 'refuted';
        const probabilities = { supported: 0.1, refuted: 0.1, unknown: 0.1, [verdict]: 0.8 };
        return { claim, verdict, confidence: 0.8, probabilities, basis, evidence };
      }),
    ),
  }));

async function run(...args) {
  const seen = { stdout: '', stderr: '', code: 0 };
  const stream = (name) =>
    new Writable({
      write(chunk, _, done) {
        seen[name] += String(chunk).replaceAll(folder + sep, '');
        done();
      },
    });
  const host = {
    loadLka: loader('table', [{ type: 'cell', row: 0, column: 1, address: 'B2', text: '12', weight: 1 }]),
    loadDecker: loader('text', []),
    stdout: stream('stdout'),
    stderr: stream('stderr'),
    setExitCode: (code) => Object.assign(seen, { code }),
  };
  await checkCommand(host).exitOverride().parseAsync(args, { from: 'user' });
  return { ...host, ...seen };
}

it('lists each sentence with its line, reading and source, and loads only the model that it needs', async () => {
  const { stdout, code, loadLka, loadDecker } = await run(report, '--table', ports, '--fail-on', 'refuted');
  expect(stdout).toBe(`supported  80%  line 3: Oslo has 12 ships.
                ports.csv: B2 12
refuted    80%  line 3: It has 9 ships.
                Read as: Oslo has 9 ships.
                ports.csv: B2 12
unchecked       line 4: We hope to grow.
                It is a plan or a forecast.

3 sentences: 1 supported, 1 refuted, 1 unchecked (1 exempt).
--fail-on refuted is met on line 3.
`);
  expect([code, loadLka.mock.calls.length, loadDecker.mock.calls.length]).toEqual([1, 1, 0]);
});

it("prints verify's JSON with four more keys", async () => {
  const { stdout, code } = await run(report, '--table', ports, '--json');
  const [, second, third] = stdout.trim().split('\n').map(JSON.parse);
  expect(Object.keys(second).join(' ')).toBe(
    'id claim verdict confidence probabilities basis reason evidence line reading source exempt',
  );
  expect(second).toMatchObject({
    id: 2,
    claim: 'It has 9 ships.',
    line: 3,
    reading: 'Oslo has 9 ships.',
    exempt: null,
  });
  expect(third).toMatchObject({ verdict: 'unknown', reading: null, source: null, exempt: 'plan' });
  expect(code).toBe(0);
});

it.each([
  ['We planted 30 trees.', 'refuted', 0],
  ['We planted 30 trees.', 'unknown', 1],
  ['Oslo has 12 ships. What a great year! Riga has 9 ships. <!-- adduce: ignore -->', 'unknown', 0],
])('%j with --fail-on %s exits %i', async (text, level, code) => {
  expect((await run(file('gate.md', text), '--table', ports, '--fail-on', level)).code).toBe(code);
});

it("uses the text's own tables, and of two alike the nearer", async () => {
  const section = (ships) => `| Port | Ships |\n|-|-|\n| Oslo | ${ships} |\n| Riga | 7 |\n\nOslo has 12 ships.\n`;
  const { stdout } = await run(file('own.md', [section(12), section(15)].join('\n'.repeat(9))), '--json');
  const results = stdout.trim().split('\n').map(JSON.parse);
  expect(results.map(({ line, verdict, source }) => `${line} ${verdict} ${source.split('own.md')[1]}`)).toEqual([
    '6 supported :1',
    '21 refuted :16',
  ]);
});

it('does not let a text in a folder of documents support itself', async () => {
  mkdirSync(join(folder, 'docs'));
  file('docs/rules.md', 'Staff get 25 days of leave.');
  const faq = file('docs/faq.md', 'Staff get 30 days of leave.');
  const { stdout } = await run(faq, '--document', join(folder, 'docs'), '--json');
  expect(JSON.parse(stdout)).toMatchObject({ verdict: 'refuted', source: expect.stringContaining('rules.md') });
});

it('keeps control codes out of the terminal', async () => {
  const text = file('codes.txt', 'Oslo\u001b[2J has ships: 12. It has&#27;[31m 9\u202e ships.');
  for (const flags of [[], ['--json']])
    expect((await run(text, '--table', ports, ...flags)).stdout).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
});

it.each([
  ['does not exist', [join(folder, 'missing.md'), '--table', ports]],
  ['is a folder', [folder, '--table', ports]],
  ['must be Markdown or plain text', [ports, '--table', ports]],
  ['is not plain UTF-8', [file('latin.txt', Buffer.from([0xe9, 0x20])), '--table', ports]],
  ['is over the limit of 2 MB', [file('big.md', 'a'.repeat(2e6 + 1)), '--table', ports]],
  ['has no sentences', [file('empty.md', '# Title\n'), '--table', ports]],
  ['has no tables', [report]],
  ['no document to read but', [report, '--document', report]],
  ['cannot be used with both', [report, '--table', ports, '--document', report, '--model', 'mine']],
])('refuses input that %s', async (message, args) => {
  const error = await run(...args).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toContain(message);
});
