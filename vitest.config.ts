import { fileURLToPath } from 'node:url';
import { configDefaults, defineConfig } from 'vitest/config';

const root = fileURLToPath(new URL('.', import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      { find: /^@adduce\/(\w+-trainer)$/, replacement: `${root}apps/$1/src/index.ts` },
      { find: /^@adduce\/([\w-]+)$/, replacement: `${root}packages/$1/src/index.ts` },
      { find: /^@adduce\/([\w-]+)\/([\w-]+)$/, replacement: `${root}packages/$1/src/$2.ts` },
    ],
  },
  test: { exclude: [...configDefaults.exclude, 'tests/install.test.ts'], testTimeout: 120_000, hookTimeout: 300_000 },
});
