// Fills release/ when npm installs this repository from a git URL; see docs/contributing.md.
import { execFileSync } from 'node:child_process';

const node = (...args) => execFileSync(process.execPath, args, { stdio: 'inherit' });

// `prepare` also runs after every install in a checkout. npm sets this variable only when it takes us as a package.
if (process.env.npm_package_resolved) {
  node('scripts/build.js');
  node('--import', 'tsx', 'scripts/release.ts');
}
