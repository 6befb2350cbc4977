import { mkdirSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { create } from 'tar';
import { stagePackages } from './stage.js';

const out = resolve(process.argv[2] ?? 'tarballs');
const staged = mkdtempSync(join(tmpdir(), 'adduce-pack-'));
try {
  mkdirSync(out, { recursive: true });
  for (const { id } of stagePackages(staged)) {
    const cwd = join(staged, id);
    // No version in the name, so that packing again leaves no older copy for `*.tgz` to pick up.
    const file = join(out, `adduce-${id}.tgz`);
    // `npm pack` always compresses at level 9, which is several times slower on the binaries.
    await create({ cwd, file, prefix: 'package', portable: true, gzip: { level: 1 } }, readdirSync(cwd));
    console.log(file);
  }
} finally {
  rmSync(staged, { recursive: true, force: true });
}
