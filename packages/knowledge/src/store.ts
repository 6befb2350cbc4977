import { randomUUID } from 'node:crypto';
import { readFile, rename, rm, writeFile } from 'node:fs/promises';
import { deserialize, serialize } from 'node:v8';
import { InputError } from '@adduce/verdict';
import type { Knowledge } from './knowledge.js';

const FORMAT = 'adduce-knowledge';
const VERSION = 1;

/** Replaces the file whole or not at all. Node keeps its serialisation readable by later versions. */
export async function saveKnowledge(knowledge: Knowledge, path: string): Promise<void> {
  const partial = `${path}.${randomUUID()}.partial`;
  try {
    await writeFile(partial, serialize({ format: FORMAT, version: VERSION, knowledge }), { flush: true });
    await rename(partial, path);
  } finally {
    await rm(partial, { force: true });
  }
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
