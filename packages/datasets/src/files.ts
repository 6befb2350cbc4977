import { readFile } from 'node:fs/promises';
import { InputError } from '@adduce/verdict';

/** Reads one of a benchmark's files. Any failure means that the folder is not the upstream one, which is bad input. */
export async function readDataFile<T>(path: string, parse: (text: string) => T): Promise<T> {
  try {
    return parse(new TextDecoder().decode(await readFile(path)));
  } catch (cause) {
    throw dataError(path, cause);
  }
}

export function dataError(path: string, cause: unknown): InputError {
  const { code, message } = cause as NodeJS.ErrnoException;
  if (code === 'ENOENT' || code === 'ENOTDIR') return missingError(path);
  return new InputError(`${path} can't be read: ${message.replace(/\.$/, '')}.`, { cause });
}

export function missingError(path: string): InputError {
  return new InputError(`${path} is missing, so the data folder does not hold this split in its upstream layout.`);
}
