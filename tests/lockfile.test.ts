import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

test('the lockfile names no registry, so it installs through any mirror', () => {
  expect(readFileSync('pnpm-lock.yaml', 'utf8')).not.toMatch(/\btarball: /);
});
