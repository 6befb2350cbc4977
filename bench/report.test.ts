import { expect, test } from 'vitest';
import { report } from './report.js';

const training = { phase: 'training', model: 'minilm', length: 'short', dropout: 0, batchSize: 8, warmup: 1 };
const inference = { phase: 'inference', model: 'mine', dropout: 0, batchSize: 2, warmup: 1 };

function result(side, runner, stepSeconds, more = {}) {
  const sample = { tokens: 100, labels: [0, 1], choices: [0, 1] };
  const seconds = [99, stepSeconds, stepSeconds];
  return { case: training, side, runner, seconds, firstStepSeconds: 3, peakBytes: 5e8, sample, ...more };
}

function rowsOf(results) {
  const lines = report(results).match(/^\|.*/gm);
  const [titles, , ...rows] = lines.map((line) => line.slice(2, -2).split(' | '));
  return rows.map((cells) => Object.fromEntries(titles.map((title, index) => [title, cells[index]])));
}

test('the peer is the fastest whole LKA in PyTorch, and warm-up is not timed', () => {
  const [ours, , peer] = rowsOf([
    result('pytorch', 'fp32', 4),
    result('pytorch', 'bf16', 2),
    result('pytorch', 'encoder', 0.5),
    result('adduce', 'onnx', 1),
  ]);
  expect(ours).toMatchObject({ 'examples/s': '8.00', '× peer': '2.00', '× encoder': '0.50', 'peak MB': '500' });
  expect(peer.run).toBe('PyTorch bf16 (peer)');
});

test('a later run replaces an earlier one, and another workload is not compared', () => {
  const other = { case: { ...training, batchSize: 16 } };
  const rows = rowsOf([result('adduce', 'onnx', 1), result('adduce', 'onnx', 2), result('pytorch', 'fp32', 1, other)]);
  expect(rows.map((row) => [row['examples/s'], row['× peer']])).toEqual([
    ['4.00', ''],
    ['16.00', '1.00'],
  ]);
});

test('the loss gap sees terms whose errors cancel in the total', () => {
  const [ours] = rowsOf([
    result('adduce', 'onnx', 1, { losses: [{ verdict: 1, balance: 0.5 }] }),
    result('pytorch', 'fp32', 1, { losses: [{ balance: 0.75, verdict: 0.75 }] }),
  ]);
  expect(ours['loss gap']).toBe('2.5e-1');
});

test("verdicts are chosen among the data set's labels", () => {
  const answering = (...logits) => ({ case: inference, logits });
  const [ours, fp32] = rowsOf([
    result('adduce', 'onnx', 1, answering([2, 1, 9], [2, 1, 0])),
    result('pytorch', 'fp32', 1, answering([2, 1, 9], [1, 4, 0])),
  ]);
  expect(ours).toMatchObject({ accuracy: '50.0% of 2', 'verdicts as fp32': '50.0% of 2', 'logit gap': '3.0e+0' });
  expect(fp32.accuracy).toBe('100.0% of 2');
});
