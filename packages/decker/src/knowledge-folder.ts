import { existsSync } from 'node:fs';
import { mkdir, readdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { type BuildOptions, buildIndex, type Embedder, indexEncoder, isPublished, openIndex } from '@adduce/facts';
import { type Knowledge, loadKnowledge, saveKnowledge } from '@adduce/knowledge';
import { InputError, type Passage } from '@adduce/verdict';
import type { Sources } from './retrieve.js';

const GRAPH = 'graph.bin';
const FACTS = 'facts';

export interface KnowledgeParts extends Omit<BuildOptions, 'embedder'> {
  /** Replaces the folder's graph. It is asked for only once the folder is known to be usable. */
  graph?(): Promise<Knowledge>;
  /** Added to the folder's facts. */
  passages?: Iterable<Passage> | AsyncIterable<Passage>;
  /** A sentence encoder, for dense retrieval: a folder or a hub name. The default is the one that the index has. */
  encoder?: string;
}

/** The encoder is loaded at its first text, so lexical search never waits for it. */
function embedderNamed(name?: string): Embedder | undefined {
  let loaded: Promise<Embedder> | undefined;
  if (!name) return undefined;
  return {
    name: existsSync(name) ? resolve(name) : name,
    async embed(texts) {
      loaded ??= import('./embedder.js').then(({ loadEmbedder }) => loadEmbedder(name));
      return (await loaded).embed(texts);
    },
  };
}

/** Makes a knowledge folder, or adds to one. Each part comes into use only when it is whole. */
export async function writeKnowledge(folder: string, { graph, passages, encoder, ...options }: KnowledgeParts) {
  const names = await readdir(folder).catch((cause) => {
    if (cause.code === 'ENOENT') return [];
    throw new InputError(`Cannot use ${folder} as the output folder (${cause.code}).`, { cause });
  });
  if (names.some((name) => name !== FACTS && !name.startsWith(GRAPH) && !name.startsWith('.')))
    throw new InputError(`${folder} holds other files; give an empty or new folder, or an index to add to.`);

  const facts = join(folder, FACTS);
  const own = (await isPublished(facts)) ? await indexEncoder(facts) : undefined;
  const indexed =
    passages && (await buildIndex(facts, passages, { ...options, embedder: embedderNamed(encoder ?? own) }));
  const built = await graph?.();
  await mkdir(folder, { recursive: true });
  if (built) await saveKnowledge(built, join(folder, GRAPH));
  return indexed;
}

/** The graph and the facts of a knowledge folder. */
export async function openKnowledge(folder: string): Promise<Pick<Sources, 'graph' | 'index'>> {
  const [graph, facts] = [GRAPH, FACTS].map((name) => join(folder, name));
  if (!existsSync(graph) && !existsSync(facts))
    throw new InputError(`${folder} holds no index; make one with adduce decker index.`);
  // A first build of facts that has not ended leaves a graph in use as it was.
  const hasFacts = !existsSync(graph) || (await isPublished(facts));
  return {
    graph: existsSync(graph) ? await loadKnowledge(graph) : undefined,
    index: hasFacts ? await openIndex(facts, { embedder: embedderNamed(await indexEncoder(facts)) }) : undefined,
  };
}
