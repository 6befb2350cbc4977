import { readdir, realpath, stat } from 'node:fs/promises';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import { InputError } from '@adduce/verdict';

const realOf = (path: string) => realpath(path).catch(() => undefined);

function isUnder(roots: string[], real: string): boolean {
  return roots.map((root) => relative(root, real)).some((way) => way.split(sep)[0] !== '..' && !isAbsolute(way));
}

/** The folders' real paths. */
export async function openRoots(folders: string[] = []): Promise<string[]> {
  return Promise.all(
    folders.map(async (folder) => {
      const real = await realOf(folder);
      if (real && (await stat(real)).isDirectory()) return real;
      throw new InputError(`--root takes folders, and "${folder}" is not one.`);
    }),
  );
}

/** The real path of a file or folder under the roots. A relative path is tried from each root in turn. */
export async function locate(roots: string[], path: string): Promise<string> {
  if (!roots.length) throw new InputError('No file may be read, as the server was started with no --root.');
  for (const root of roots) {
    const real = await realOf(resolve(root, path));
    if (!real || !isUnder(roots, real)) continue;
    const stats = await stat(real);
    // A pipe or a device could keep its reader waiting for ever.
    if (stats.isFile() || stats.isDirectory()) return real;
  }
  // One message for what is missing and what is outside, so that it tells nothing of the rest of the disk.
  throw new InputError(`"${path}" is not a file or folder under ${roots.join(', ')}.`);
}

/** Refuses a folder from which `readDocuments`, which follows links and skips hidden entries, would leave the roots. */
export async function checkLinks(roots: string[], folder: string, seen = new Set<string>()): Promise<void> {
  if (seen.has(folder)) return;
  seen.add(folder);
  // A file has no entries, and the reader reports a folder that can't be listed.
  for (const entry of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
    if (entry.name.startsWith('.') || entry.isFile()) continue;
    const path = join(folder, entry.name);
    const real = await realOf(path);
    if (!real || !isUnder(roots, real))
      throw new InputError(`The link "${path}" leads to nothing that may be read; name the files beside it instead.`);
    await checkLinks(roots, real, seen);
  }
}
