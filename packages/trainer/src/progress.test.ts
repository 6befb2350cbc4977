import { PassThrough } from 'node:stream';
import { expect, test } from 'vitest';
import { progressBar } from './index.js';

test('the bar shows the recent loss and rate, the time left and the last dev score', () => {
  const stream = new PassThrough({ encoding: 'utf8' });
  const bar = progressBar(stream);
  bar.onStep({ step: 41, steps: 105, examples: 10, seconds: 1, loss: 1, dev: { accuracy: 0.7126 } });
  bar.onStep({ step: 42, steps: 105, examples: 20, seconds: 3, loss: 0.5 });
  bar.stop();
  const text = stream.read();
  expect(text).toContain('42/105 steps | loss 0.750 | 7.5 examples/s | 2m6s left | dev accuracy 71.3');
  expect(text).not.toContain('\u001b');
});
