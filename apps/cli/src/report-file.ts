import { randomUUID } from 'node:crypto';
import { realpath, rm, stat, writeFile } from 'node:fs/promises';
import { writeAtomically } from '@adduce/files';
import { InputError } from '@adduce/verdict';
import { type Inputs, refuseInput } from './report-inputs.js';

/** Checks at once that a report can go to `path`, so that a long run is not wasted, and gives the way to save it. */
export async function openReport(path: string, inputs: Inputs): Promise<(page: string) => Promise<void>> {
  if (!path.trim()) throw new InputError('--report needs the name of a file.');
  const existing = await stat(path).catch(() => undefined);
  if (existing && !existing.isFile())
    throw new InputError(`--report needs a file, and "${path}" is ${existing.isDirectory() ? 'a folder' : 'not one'}.`);
  await refuseInput(path, inputs);

  // Replacing a link would leave the page that it leads to stale.
  const target = existing ? await realpath(path) : path;
  const refuse = (cause: NodeJS.ErrnoException): never => {
    throw cause.code
      ? new InputError(`The report can't be written to "${path}": ${why(cause.code)}.`, { cause })
      : cause;
  };
  const probe = `${target}.${randomUUID()}.partial`;
  await writeFile(probe, '', { flag: 'wx' }).catch(refuse);
  await rm(probe);
  return (page) => writeAtomically(target, page).catch(refuse);
}

function why(code: string): string {
  if (code === 'ENOENT' || code === 'ENOTDIR') return 'its folder does not exist';
  if (code === 'EACCES' || code === 'EPERM') return "you don't have permission";
  return code === 'ENOSPC' ? 'the disk is full' : `the system says ${code}`;
}
