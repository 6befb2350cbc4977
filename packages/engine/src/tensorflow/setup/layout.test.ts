import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { cacheDirectory } from './layout.js';

test.each([
  [{ ADDUCE_CACHE: 'mine', XDG_CACHE_HOME: '/xdg' }, resolve('mine')],
  [{ ADDUCE_CACHE: '', XDG_CACHE_HOME: '/xdg' }, resolve('/xdg/adduce')],
  [{}, join(homedir(), '.cache/adduce')],
])('the cache for %j', (env, expected) => {
  expect(cacheDirectory(env)).toBe(expected);
});
