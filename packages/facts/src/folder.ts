import { mkdir, readdir, readFile, realpath, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError } from '@adduce/verdict';
import { MANIFEST, readManifest } from './manifest.js';

const LOCK = 'build.lock';
const locked = new Set<string>();

/** Makes the folder if need be, and keeps other builds out of it until the result is called. */
export async function claimFolder(folder: string): Promise<() => Promise<void>> {
  function unwritable(cause: NodeJS.ErrnoException): never {
    const reason = cause.code === 'EEXIST' ? 'it is a file' : cause.code;
    throw new InputError(`An index can't be written in "${folder}" (${reason}).`, { cause });
  }
  await mkdir(folder, { recursive: true }).catch(unwritable);
  const names = await readdir(folder).catch(unwritable);
  const partials = names.filter((name) => name.startsWith(`${MANIFEST}.`) && name.endsWith('.partial'));
  const other = names.find((name) => name !== LOCK && !partials.includes(name));
  if (!(await readManifest(folder)) && other) {
    throw new InputError(`"${folder}" holds other things, such as "${other}"; an index needs a folder of its own.`);
  }

  const lock = join(await realpath(folder), LOCK);
  const busy = new InputError(`Another build is writing to "${folder}"; if none is, delete "${lock}".`);
  if (locked.has(lock)) throw busy;
  locked.add(lock);
  try {
    if (names.includes(LOCK) && !(await isHeld(lock))) await rm(lock, { force: true });
    await writeFile(lock, String(process.pid), { flag: 'wx' }).catch((cause) =>
      cause.code === 'EEXIST' ? Promise.reject(busy) : unwritable(cause),
    );
  } catch (error) {
    locked.delete(lock);
    throw error;
  }
  for (const name of partials) await rm(join(folder, name), { force: true });
  return () => rm(lock, { force: true }).finally(() => locked.delete(lock));
}

async function isHeld(lock: string): Promise<boolean> {
  const pid = Number(await readFile(lock, 'utf8').catch(() => ''));
  // In a container, a killed build often had this process's id.
  if (!(pid > 0) || pid === process.pid) return false;
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}
