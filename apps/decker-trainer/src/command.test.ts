import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { afterAll, expect, test } from 'vitest';
import { encoder } from '../../../packages/decker/src/fixtures/small.js';
import { writeTinyEncoder } from '../../../packages/lka/src/fixtures/tiny.js';

// These run the built command.
const BIN = fileURLToPath(new URL('../bin/adduce-decker.js', import.meta.url));

const cwd = mkdtempSync(join(tmpdir(), 'adduce-'));
afterAll(() => rmSync(cwd, { recursive: true }));
const write = (name, content) => writeFileSync(join(cwd, name), content);
const run = (line) => spawnSync(process.execPath, [BIN, ...line.split(' ')], { cwd, encoding: 'utf8' });

await writeTinyEncoder(join(cwd, 'encoder'), encoder);
mkdirSync(join(cwd, 'notes'));
write(
  'notes/offices.md',
  '# Offices\n\nThe Oslo office opened in 2019 with a small staff. Visitors should ring before they come.\n',
);
write('notes/logo.png', 'not text');
write('graph.csv', 'Oslo,PartOf,Norway\nconstructor,IsA,__proto__\n');
write('bad.csv', 'Oslo,PartOf,Norway\nOslo,IsA\n');
write('cut.csv.gz', gzipSync(Array.from({ length: 9000 }, (_, line) => `a${line},IsA,b\n`).join('')).subarray(0, 9000));
write('claims.csv', `claim,label\n${'Oslo is in Norway.,supported\nOslo is in Portugal.,refuted\n'.repeat(5)}`);

test('index, train, quantise and eval work on files of your own', () => {
  expect(run('index --graph graph.csv --facts notes --out index')).toMatchObject({
    stdout: 'The index is in index, with 1 passage.\n',
    stderr: expect.stringMatching(/Skipped: .*logo\.png.*4 concepts and 2 edges/s),
  });
  const small =
    '--engine onnx --encoder encoder --set frozenLayers=0 --set graphWidth=8 --set evaluations=1 --limit 10';
  const trained = run(`train ${small} --dataset claims.csv --knowledge index --out model`);
  // 23 passes over nine claims, ten written pairs and three edited; then one claim and ten written pairs.
  expect(trained.stderr).toContain('Training on 36 examples, and 11 for dev');
  expect(trained.stdout).toMatch(/^The model is in model, from step 2 of 2/);
  expect(run('quantise --model model --out small').status).toBe(0);
  const scores = JSON.parse(run('eval --dataset claims.csv --knowledge index --model small --json').stdout);
  expect(scores).toMatchObject({ examples: 10, majorityAccuracy: 0.5, unknownShare: 0 });
  expect([0, 0.5, 1]).toContain(scores.claimOnlyAccuracy);
});

test.each([
  ['index --out none', /--graph or --facts/],
  ['index --graph bad.csv --out none', /Line 2 of bad\.csv/],
  ['index --graph cut.csv.gz --out none', /cut\.csv\.gz.* line \d{4}/],
  ['index --facts gone.txt --out none', /gone\.txt" does not exist/],
  ['index --graph graph.csv --out notes', /holds other files/],
  ['train --dataset claims.csv --ablation none --out none', /There is no ablation "none"/],
])('%s is refused', (line, message) => {
  expect(run(line)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
});
