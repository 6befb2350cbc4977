import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { Writable } from 'node:stream';
import { cellAddress } from '@adduce/tables';
import fc from 'fast-check';
import { afterAll, expect, it, vi } from 'vitest';
import { verifyCommand } from './verify-command.js';

const folder = mkdtempSync(join(tmpdir(), 'adduce-verify-'));
afterAll(() => rmSync(folder, { recursive: true }));

function file(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

const ports = file('ports.csv', 'Harbours\nPort,Ships\nOslo,12\nRiga,7\n');
const claimsFile = (claims) => file('claims.jsonl', claims.map((claim) => JSON.stringify({ claim })).join('\n'));

/** Gives the verdict that the claim names, and reads all its items before it yields, as a batching model may. */
const verifier = {
  target: { engine: 'onnx', device: 'gpu', precision: 'float32' },
  async verify(claim, table) {
    const evidence = [
      { type: 'cell', row: 0, column: 1, address: cellAddress(table, 0, 1), text: table.rows[0][1], weight: 1 },
    ];
    const probabilities = { unknown: 0.1, refuted: 0.1, supported: 0.1, [claim]: 0.8 };
    const reason = claim === 'unknown' ? 'The table does not say.' : undefined;
    return { evidence, reason, basis: 'table', probabilities, confidence: 0.8, verdict: claim, claim };
  },
  async *verifyAll(items) {
    const results = [];
    for await (const { claim, source } of items) results.push(await this.verify(claim, source));
    yield* results;
  },
};

/** Cites each passage that it is given. */
const textVerifier = {
  ...verifier,
  async verify(claim, { passages, commonsense }) {
    const evidence = (passages ?? []).map(({ text, source, line }) => ({
      type: 'fact',
      text,
      source: `${basename(source)}:${line}`,
      weight: 1,
    }));
    const probabilities = { supported: 0.8, refuted: 0.1, unknown: 0.1 };
    return {
      claim,
      verdict: 'supported',
      confidence: 0.8,
      probabilities,
      evidence,
      basis: passages && !commonsense ? 'text' : 'commonsense',
    };
  },
};

async function run(...args) {
  const seen = { stdout: '', stderr: '', code: 0, mostBuffered: 0, loadVerifier: vi.fn(async () => verifier) };
  const slowStream = (name) =>
    new Writable({
      highWaterMark: 1,
      write(chunk, _, done) {
        seen[name] += chunk;
        seen.mostBuffered = Math.max(seen.mostBuffered, this.writableLength);
        setImmediate(done);
      },
    });
  const setExitCode = (code) => Object.assign(seen, { code });
  const host = {
    loadLka: seen.loadVerifier,
    loadDecker: async () => textVerifier,
    stdout: slowStream('stdout'),
    stderr: slowStream('stderr'),
    setExitCode,
  };
  const error = await verifyCommand(host)
    .exitOverride()
    .parseAsync(args, { from: 'user' })
    .then(
      () => undefined,
      (thrown) => thrown,
    );
  return { ...seen, error };
}

it('prints JSON with the documented keys, in order', async () => {
  const { stdout, loadVerifier } = await run('supported', '--table', ports, '--json', '--model', 'mine');
  expect(stdout).toBe(
    '{"id":null,"claim":"supported","verdict":"supported","confidence":0.8,' +
      '"probabilities":{"supported":0.8,"refuted":0.1,"unknown":0.1},"basis":"table","reason":null,' +
      '"evidence":[{"type":"cell","row":0,"column":1,"address":"B3","text":"12","weight":1}]}\n',
  );
  expect(loadVerifier).toHaveBeenCalledWith({ model: 'mine' });
});

it('shows the verdict, the reason and the marked table', async () => {
  expect((await run('unknown', '--table', ports, '--caption', 'Fleet')).stdout.split('\n')).toEqual([
    'unknown (confidence 80%): unknown',
    'The table does not say.',
    '',
    'Fleet',
    '   A      B',
    '   Port   Ships',
    '3  Oslo  »12«',
    '4  Riga   7',
    '',
    'Evidence, weightiest first:',
    '  B3 12',
    '',
  ]);
});

it.each([
  ['supported', 'unknown', 0],
  ['unknown', 'refuted', 0],
  ['unknown', 'unknown', 1],
  ['refuted', 'unknown', 1],
  ['refuted', 'refuted', 1],
])('a %s claim under --fail-on %s exits %i', async (claim, level, code) => {
  expect((await run(claim, '--table', ports, '--fail-on', level)).code).toBe(code);
  expect((await run('--claims', claimsFile([claim, 'supported']), '--table', ports, '--fail-on', level)).code).toBe(
    code,
  );
});

it('keeps results and bad lines in input order, waits for the reader, and lets bad input outrank --fail-on', async () => {
  const claims = fc.array(fc.constantFrom('refuted', ''), { minLength: 1, maxLength: 600, size: 'max' });
  await fc.assert(
    fc.asyncProperty(claims, async (lines) => {
      const seen = await run('--claims', claimsFile(lines), '--table', ports, '--json', '--fail-on', 'refuted');
      expect(
        seen.stdout
          .trimEnd()
          .split('\n')
          .map((line) => JSON.parse(line)),
      ).toMatchObject(
        lines.map((claim, i) =>
          claim ? { id: i + 1, claim } : { id: i + 1, error: `Line ${i + 1}: The claim is blank.` },
        ),
      );
      expect(seen.code).toBe(lines.includes('') ? 2 : 1);
      expect(seen.mostBuffered).toBeLessThan(300);
      expect(seen.loadVerifier).toHaveBeenCalledTimes(lines.includes('refuted') ? 1 : 0);
    }),
    { seed: 1, numRuns: 15, examples: [[['']], [['refuted']]] },
  );
});

it('asks for the engine, device and precision, and says on stderr which it got', async () => {
  const target = ['--engine', 'onnx', '--device', 'gpu', '--precision', 'float32'];
  const { loadVerifier, stderr } = await run('supported', '--table', ports, ...target);
  expect(loadVerifier).toHaveBeenCalledWith(verifier.target);
  expect(stderr).toBe('Running on ONNX Runtime, on the GPU through WebGPU, in float32.\n');
});

it('without --json, prints two lines a claim and sends bad lines to stderr', async () => {
  expect(await run('--claims', claimsFile(['refuted', '']), '--table', ports)).toMatchObject({
    stdout: 'refuted    80%  [1] refuted\n                B3 12\n',
    stderr:
      'Running on ONNX Runtime, on the GPU through WebGPU, in float32.\nLine 2: The claim is blank.\n1 of 2 claims could not be checked.\n',
  });
});

it.each([
  ['Give a claim', []],
  ['in quotes', ['Oslo', 'has', '12', '--table', ports]],
  ['--table FILE', ['supported', '--caption', 'Fleet']],
  ['cannot be used with', ['supported', '--table', ports, '--commonsense']],
  ['holds no index', ['supported', '--knowledge', folder]],
  ['does not exist', ['supported', '--document', 'gone.md']],
  ['not both', ['supported', '--claims', 'claims.jsonl']],
  ['limit is 2000', ['x'.repeat(2001), '--table', ports]],
  ['"gone.csv" does not exist', ['supported', '--table', 'gone\x1b[2J.csv']],
  ['does not exist', ['--claims', 'gone.jsonl']],
])('refuses before it loads a model: %s', async (message, args) => {
  const { error, loadVerifier, stdout } = await run(...args);
  expect(error).toMatchObject({ name: 'InputError', message: expect.stringContaining(message) });
  expect([loadVerifier.mock.calls, stdout]).toEqual([[], '']);
});

it('shows facts with their sources, and says when a verdict rests on memory', async () => {
  const notes = file('notes.md', '# Ports\n\nOslo has 12 ships.\n');
  expect((await run('Oslo has ships.', '--document', notes)).stdout).toBe(
    'supported (confidence 80%): Oslo has ships.\n\nEvidence, weightiest first:\n  Oslo has 12 ships. (notes.md:3)\n',
  );
  expect((await run('Oslo has ships.')).stdout).toContain("This rests on WordNet and the model's memory.");
  expect((await run('Oslo has ships.', '--document', notes, '--commonsense')).stdout).toContain(
    "evidence named and the model's memory",
  );
});

it('gives each claim of a file its own evidence, and never lets blank evidence fall back on memory', async () => {
  const lines = [{ context: 'Its own.' }, { table: 'ports.csv' }, {}, { context: ' ' }, { context: [] }, { table: '' }];
  const claims = file('mixed.jsonl', lines.map((line) => JSON.stringify({ claim: 'refuted', ...line })).join('\n'));
  async function grounds(...args) {
    const { stdout } = await run('--claims', claims, '--json', ...args);
    const results = stdout
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line));
    return results.map(({ error, basis, evidence }) => error ?? [basis, ...evidence.map(({ text }) => text)].join(' '));
  }
  expect(await grounds()).toEqual([
    'text Its own.',
    'table 12',
    'commonsense',
    'Line 4: The context is blank.',
    'Line 5: The context is blank.',
    'Line 6: The claim has no table to be checked against.',
  ]);
  expect(await grounds('--document', file('shared.txt', 'For all.'))).toEqual([
    'text Its own.',
    'table 12',
    ...Array(4).fill('text For all.'),
  ]);
});

it('reads the sheet that --sheet or a line of a claims file names', async () => {
  const table = (name, ships) => `# ${name}\n\n| Port | Ships |\n|-|-|\n| Oslo | ${ships} |\n\n`;
  const page = file('fleet.md', table('May', 12) + table('June', 15));
  expect((await run('supported', '--table', page, '--sheet', 'June')).stdout).toContain('B2 15');
  expect((await run('supported', '--table', page)).error.message).toContain('--sheet: 1 "May", 2 "June".');
  expect((await run('supported', '--sheet', 'June')).error.message).toContain('--sheet is for the file that --table');

  const claims = file('sheets.csv', 'claim,table,sheet\nsupported,fleet.md,May\nsupported,fleet.md,2\n');
  const lines = (await run('--claims', claims, '--json')).stdout.trim().split('\n');
  expect(lines.map((line) => JSON.parse(line).evidence[0].text)).toEqual(['12', '15']);
});
