import { readFile } from 'node:fs/promises';
import { deserialize, serialize } from 'node:v8';
import { writeAtomically } from '@adduce/files';
import { InputError } from '@adduce/verdict';
import type { Knowledge } from './knowledge.js';

const FORMAT = 'adduce-knowledge';
const VERSION = 1;

/** Replaces the file whole or not at all. Node keeps its serialisation readable by later versions. */
export function saveKnowledge(knowledge: Knowledge, path: string): Promise<void> {
  return writeAtomically(path, serialize({ format: FORMAT, version: VERSION, knowledge }));
}

export async function loadKnowledge(path: string): Promise<Knowledge> {
  const bytes = await readFile(path).catch((cause) => {
    throw new InputError(`Cannot open ${path} (${cause.code}).`, { cause });
  });
  const stored = await Promise.resolve(bytes)
    .then(deserialize)
    .catch(() => undefined);
  if (stored?.format !== FORMAT) throw new InputError(`${path} is not a whole adduce knowledge graph.`);
  if (stored.version !== VERSION) {
    throw new InputError(`${path} has format version ${stored.version}, and this release reads version ${VERSION}.`);
  }
  return stored.knowledge;
}
