import { execFileSync } from 'node:child_process';
import { cpSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { type Dependencies, listPackages, type Manifest, SCOPE, type WorkspacePackage } from './workspace.js';

/**
 * Shipped inside the package that uses it, and not as a dependency. Its install script downloads a CUDA provider that
 * we never load and fails without the internet, and npm gives a dependent package no way to turn that script off.
 */
export const EMBEDDED = 'onnxruntime-node';

export interface StageOptions {
  /** Leaves out ONNX Runtime's binaries for other systems, which are most of its size. */
  thisPlatformOnly?: boolean;
}

/** Replaces `out` with a folder for each built package, as it is to be installed. Run from the workspace's root. */
export function stagePackages(out: string, options: StageOptions = {}): WorkspacePackage[] {
  const packages = listPackages();
  const declarations = join(out, '.types');
  rmSync(out, { recursive: true, force: true });
  emitDeclarations(declarations);

  for (const { id, folder, manifest } of packages) {
    const target = join(out, id);
    for (const file of [...manifest.files, 'README.md']) {
      cpSync(join(folder, file), join(target, file), { recursive: true });
    }
    cpSync('LICENSE', join(target, 'LICENSE'));
    cpSync(join(declarations, folder, 'src'), join(target, 'dist'), { recursive: true });
    writeFileSync(join(target, 'package.json'), `${JSON.stringify(publishedManifest(manifest, packages), null, 2)}\n`);
    if (manifest.dependencies?.[EMBEDDED]) embedRuntime(folder, join(target, 'dist', 'node_modules'), options);
  }
  rmSync(declarations, { recursive: true });
  return packages;
}

/** One compiler run for the whole workspace, so that TensorFlow.js's types are read once. */
function emitDeclarations(out: string): void {
  const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
  execFileSync(process.execPath, [tsc, '--project', 'tsconfig.types.json', '--outDir', out], { stdio: 'inherit' });
}

function publishedManifest(manifest: Manifest, packages: WorkspacePackage[]): object {
  const versions = new Map(packages.map(({ id, manifest }) => [SCOPE + id, `^${manifest.version}`]));
  const published = (dependencies?: Dependencies) =>
    dependencies &&
    Object.fromEntries(
      Object.entries(dependencies)
        .filter(([name]) => name !== EMBEDDED)
        .map(([name, range]) => [name, versions.get(name) ?? range]),
    );
  return {
    ...manifest,
    scripts: undefined,
    dependencies: published(manifest.dependencies),
    peerDependencies: published(manifest.peerDependencies),
    devDependencies: undefined,
  };
}

/** Node resolves packages in `dist/node_modules`, but package managers neither prune them nor run their scripts. */
function embedRuntime(folder: string, modules: string, { thisPlatformOnly }: StageOptions): void {
  const runtime = realpathSync(join(folder, 'node_modules', EMBEDDED));
  const binaries = join('bin/napi-v6', thisPlatformOnly ? join(process.platform, process.arch) : '');
  const copy = (name: string, parts: string[]) => {
    // pnpm keeps a package's dependencies beside it.
    for (const part of parts) cpSync(join(runtime, '..', name, part), join(modules, name, part), { recursive: true });
  };
  copy(EMBEDDED, ['package.json', 'dist', binaries]);
  copy('onnxruntime-common', ['package.json', 'dist']);
  cpSync('scripts/onnxruntime-licence.txt', join(modules, EMBEDDED, 'LICENSE'));
}
