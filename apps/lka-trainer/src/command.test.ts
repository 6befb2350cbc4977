import { spawnSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { readSafetensors } from '@adduce/nn/arrays';
import { afterAll, expect, test } from 'vitest';
import { writeTinyEncoder } from '../../../packages/lka/src/fixtures/tiny.js';
import { writeClaims } from '../fixtures/claims.js';

// These run the built command.
const BIN = fileURLToPath(new URL('../bin/adduce-lka.js', import.meta.url));

const cwd = mkdtempSync(join(tmpdir(), 'adduce-'));
afterAll(() => rmSync(cwd, { recursive: true }));
writeClaims(cwd, 20);
await writeTinyEncoder(join(cwd, 'encoder'));
mkdirSync(join(cwd, 'empty'));
writeFileSync(join(cwd, 'bad.jsonl'), '{"claim":"x","table":[["a"],["b"]],"label":"maybe"}\n');

const run = (line) => spawnSync(process.execPath, [BIN, ...line.split(' ')], { cwd, encoding: 'utf8' });
function succeed(line) {
  const { status, stdout, stderr } = run(line);
  expect(status, stderr).toBe(0);
  return stdout;
}

const TRAIN =
  'train --engine onnx --encoder encoder --set frozenLayers=1 --set steps=1 --set evaluations=1 --set writtenShare=0.002 --set writtenEpochs=0.1';

test("train, eval and quantise work on a user's file", () => {
  const train = `${TRAIN} --dataset claims.jsonl --out model --epochs 2`;
  expect(succeed(train)).toMatch(/^The model is in model, from step 2 of 2, with a dev accuracy of [\d.]+\.\n$/);
  expect(readdirSync(join(cwd, 'model')).sort()).toEqual([
    'base.safetensors',
    'checkpoint.safetensors',
    'config.json',
    'metrics.jsonl',
    'model.safetensors',
    ...[0, 1, 2, 3].map((fold) => `stage-ranker-${fold}`),
    'tokenizer.json',
  ]);
  const { labels } = JSON.parse(readFileSync(join(cwd, 'model', 'config.json'), 'utf8'));
  expect(labels).toEqual(['supported', 'refuted']);

  const score = (model) => JSON.parse(succeed(`eval --dataset claims.jsonl --model ${model} --json`));
  const scores = score('model');
  expect(scores).toMatchObject({ examples: 20, majorityAccuracy: 0.5, unknownShare: 0 });
  for (const key of ['accuracy', 'macroF1', 'keypointF1', 'claimOnlyAccuracy', 'calculatorAccuracy']) {
    expect(scores[key], key).toBeGreaterThanOrEqual(0);
    expect(scores[key], key).toBeLessThanOrEqual(1);
  }
  expect(scores.examplesPerSecond).toBeGreaterThan(0);

  succeed('quantise --model model --out small');
  const size = (model) => statSync(join(cwd, model, 'model.safetensors')).size;
  expect(size('small')).toBeLessThan(size('model') / 3);
  expect(score('small').keypointF1).toBeCloseTo(scores.keypointF1, 1);

  const tune = 'train --engine onnx --model model --epochs 1 --dataset claims.jsonl';
  expect(succeed(`${tune} --out tuned`)).toMatch(/The model that it started from has [\d.]+\.\n$/);
  writeFileSync(join(cwd, 'unknown.jsonl'), '{"claim":"x","table":[["a"],["b"]],"label":"unknown"}\n');
  const stray = run(`${tune} --dev unknown.jsonl --out stray`);
  expect([stray.status, stray.stderr]).toEqual([2, expect.stringContaining('"x" is labelled unknown')]);
  expect(existsSync(join(cwd, 'stray', 'metrics.jsonl'))).toBe(false);

  const changed = run(`${train} --resume --set margin=0.5`);
  expect([changed.status, changed.stderr]).toEqual([2, expect.stringContaining('margin was 0.1, and is now 0.5')]);
});

test('the paper recipe trains the encoder on NLI first, and resumes past that stage', async () => {
  const pair = (gold_label, sentence2) => JSON.stringify({ gold_label, sentence1: 'oslo is in norway', sentence2 });
  const pairs = [
    pair('entailment', 'oslo is'),
    pair('contradiction', 'oslo is in portugal'),
    pair('neutral', 'oslo opened'),
  ];
  writeFileSync(join(cwd, 'nli.jsonl'), pairs.join('\n'));
  const train =
    'train --engine onnx --recipe paper --encoder encoder --dataset claims.jsonl --limit 4 --epochs 1 --set steps=1';
  expect(run(`${train} --out paper`)).toMatchObject({ status: 2, stderr: expect.stringContaining('--nli') });
  succeed(`${train} --out paper --nli nli.jsonl`);

  const weight = async (file, name) => (await readSafetensors(join(cwd, file))).arrays[name].data;
  const start = await weight('encoder/model.safetensors', 'deberta.encoder.layer.0.output.dense.bias');
  const afterNli = await weight('paper/stage-nli/checkpoint.safetensors', 'value/encoder.layers.0.contract.bias');
  const end = await weight('paper/model.safetensors', 'encoder.layers.0.contract.bias');
  // Each stage is one step, and AdamW's first step moves every weight by the learning rate.
  const move = (from, to) => Math.abs(to[0] - from[0]) / 1e-5;
  expect(move(start, afterNli)).toBeCloseTo(1, 1);
  expect(move(afterNli, end)).toBeCloseTo(1, 1);

  succeed(`${train} --out paper --nli nli.jsonl --resume`);
  expect(await weight('paper/model.safetensors', 'encoder.layers.0.contract.bias')).toEqual(end);
});

test.for([
  ['train --dataset claims.jsonl', '--out'],
  [`${TRAIN} --dataset claims.jsonl --out new --epochs few`, 'It must be a number'],
  [`${TRAIN} --dataset absent.jsonl --out new`, 'absent.jsonl'],
  [`${TRAIN} --dataset bad.jsonl --out new`, 'maybe'],
  [`${TRAIN} --dataset claims.jsonl --out encoder`, 'encoder holds other files'],
  ['train --engine onnx --dataset claims.jsonl --out new --encoder empty', 'empty holds no encoder'],
  ['eval --dataset claims.jsonl --model empty', 'empty holds no LKA model'],
])('%s is one line and exit 2', ([line, cause]) => {
  const { status, stdout, stderr } = run(line);
  expect([status, stdout, stderr]).toEqual([2, '', expect.stringContaining(cause)]);
  expect(stderr.trimEnd()).not.toContain('\n');
  expect(existsSync(join(cwd, 'new'))).toBe(false);
});
