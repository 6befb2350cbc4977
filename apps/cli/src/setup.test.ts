import { PassThrough } from 'node:stream';
import { expect, it } from 'vitest';
import { showProgress } from './setup.js';

it('logs where each step began and ended, not every advance', () => {
  const stream = new PassThrough();
  const { onProgress, stop } = showProgress(stream);
  for (let bytes = 0; bytes <= 5e6; bytes += 1e3) onProgress({ step: 'Downloading', bytes, total: 5e6 });
  onProgress({ step: 'Building' });
  stop();
  expect(String(stream.read()).split('\n').filter(Boolean)).toEqual([
    expect.stringContaining('Downloading: 0/5 MB'),
    expect.stringContaining('Downloading: 5/5 MB'),
    'Building…',
  ]);
});
