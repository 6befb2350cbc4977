import { readFile } from 'node:fs/promises';
import { InputError } from '@adduce/verdict';

export async function readJson(path: string) {
  try {
    return JSON.parse(await readFile(path, 'utf8'));
  } catch (cause) {
    throw new InputError(`${path} is not JSON.`, { cause });
  }
}
