import { execSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { rootDependencies } from './root-dependencies.js';
import { listPackages } from './workspace.js';

const manifest = JSON.parse(readFileSync('package.json', 'utf8'));
manifest.dependencies = rootDependencies(listPackages());
writeFileSync('package.json', `${JSON.stringify(manifest, null, 2)}\n`);
execSync(`npx --yes ${manifest.packageManager} install --no-frozen-lockfile`, { stdio: 'inherit' });
