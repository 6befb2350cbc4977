import { readdir, realpath, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { fileError } from '@adduce/files';
import { InputError } from '@adduce/verdict';

export interface Found {
  path: string;
  /** Whether it was asked for, and not found in a folder. */
  isNamed: boolean;
  /** Why it is not to be read. */
  error?: unknown;
}

/** Lists the files at and under `paths`. What several paths or links lead to is listed once, which also ends loops. */
export async function* walk(paths: string[]): AsyncGenerator<Found> {
  const seen = new Set<string>();
  async function* visit(path: string, isNamed: boolean): AsyncGenerator<Found> {
    try {
      if (!isNamed && basename(path).startsWith('.')) throw new InputError(`"${path}" is hidden.`);
      const stats = await stat(path);
      const real = await realpath(path);
      // A named file comes again, so that it throws even if its folder has skipped it.
      if (seen.has(real) && !(isNamed && stats.isFile())) return;
      seen.add(real);
      if (stats.isDirectory()) {
        for (const name of (await readdir(path)).sort()) yield* visit(join(path, name), false);
      } else if (stats.isFile()) yield { path, isNamed };
      else throw new InputError(`"${path}" is not a regular file.`);
    } catch (cause) {
      yield { path, isNamed, error: fileError(path, cause) };
    }
  }
  for (const path of new Set(paths)) yield* visit(path, true);
}
