// Plain JavaScript with no dependencies, because it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';

const { packageManager } = JSON.parse(readFileSync('package.json', 'utf8'));
const steps = 'pnpm install --frozen-lockfile --prod=false --ignore-scripts && pnpm exec turbo run build';

// Progress goes to stderr, so that the command that follows a build has stdout to itself.
const { status } = spawnSync(`npx --yes --prefer-offline --package ${packageManager} --call "${steps}"`, {
  shell: true,
  stdio: ['ignore', process.stderr, 'inherit'],
  env: { ...process.env, TURBO_TELEMETRY_DISABLED: '1' },
});
process.exitCode = status ?? 1;
