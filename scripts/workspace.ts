import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Package names to version ranges. */
export type Dependencies = Record<string, string>;

export interface Manifest {
  name: string;
  version: string;
  exports: Record<string, { types: string; default: string }>;
  files: string[];
  dependencies?: Dependencies;
  peerDependencies?: Dependencies;
  devDependencies?: Dependencies;
}

export interface WorkspacePackage {
  /** The name without its scope, which is also the folder's: `lka`. */
  id: string;
  /** From the workspace's root: `packages/lka`. */
  folder: string;
  manifest: Manifest;
}

export const SCOPE = '@adduce/';

export function readManifest(folder: string): Manifest {
  return JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
}

export function listPackages(root = '.'): WorkspacePackage[] {
  return ['packages', 'apps']
    .flatMap((group) => readdirSync(join(root, group)).map((id) => ({ id, folder: `${group}/${id}` })))
    .filter(({ folder }) => existsSync(join(root, folder, 'package.json')))
    .map((found) => ({ ...found, manifest: readManifest(join(root, found.folder)) }));
}

/** What must be installed beside a package for it to run. */
export function runtimeDependencies({ dependencies, peerDependencies }: Manifest): Dependencies {
  return { ...dependencies, ...peerDependencies };
}
