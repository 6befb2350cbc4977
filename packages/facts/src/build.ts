import { InputError } from '@adduce/verdict';
import type { Table } from '@lancedb/lancedb';
import { batchesOf } from './batches.js';
import { cutPassages, type Passages } from './cut.js';
import { type Embedder, embedAll } from './embedder.js';
import { claimFolder } from './folder.js';
import { checkEncoder, type Manifest, readManifest, writeManifest } from './manifest.js';
import { type Row, toArrow, toPassage } from './rows.js';
import { isAmong } from './table.js';
import { createTable, indexColumns, rewind, tidy } from './write.js';

export interface BuildProgress {
  /** Passages are stored batch by batch, and then their words are indexed in one step. */
  stage: 'storing' | 'indexing';
  /** How many of this build's passages are stored. */
  passages: number;
}

export interface BuildOptions {
  /** Also stores a vector for each passage, for dense search. */
  embedder?: Embedder;
  onProgress?: (progress: BuildProgress) => void;
  signal?: AbortSignal;
}

export interface BuildResult {
  /** The passages that this build gave, after cutting. */
  added: number;
  /** The passages in the whole index. */
  size: number;
}

/** A kill loses one batch at most, so batches are smaller where they are slow to make. */
const BATCH = { plain: 16_384, embedded: 1024 };
const TEXTS_PER_CALL = 64;

/** Cuts passages and adds them to the folder's index, in place of any earlier ones from the same sources. */
export async function buildIndex(folder: string, passages: Passages, options: BuildOptions = {}): Promise<BuildResult> {
  options.signal?.throwIfAborted();
  const release = await claimFolder(folder);
  try {
    return await build(folder, passages, options);
  } finally {
    await release();
  }
}

async function build(folder: string, passages: Passages, options: BuildOptions): Promise<BuildResult> {
  const { embedder, onProgress, signal } = options;
  const encoder = embedder?.name;
  const { published, draft: interrupted } = (await readManifest(folder)) ?? { draft: [] };
  if (published) checkEncoder(folder, published.encoder, encoder);
  // This marks the folder as ours before the table appears in it.
  else await writeManifest(folder, { draft: interrupted });

  const draft: Manifest['draft'] = [];
  let table: Table | undefined;
  let added = 0;
  try {
    const batches = batchesOf(cutPassages(passages), embedder ? BATCH.embedded : BATCH.plain);
    for await (const { rows, newSources, hash } of batches) {
      signal?.throwIfAborted();
      const done = interrupted[draft.length];
      if (!table && done?.hash === hash && done.encoder === encoder) draft.push(done);
      else {
        const base = draft.at(-1) ?? published;
        const vectors = embedder && (await embedRows(embedder, rows, base?.width, signal));
        const data = await toArrow(rows, vectors);
        if (base) {
          table ??= await rewind(folder, base, published);
          if (published && newSources.length) await table.delete(isAmong('source', newSources));
          await table.add(data);
        } else table = await createTable(folder, data);
        draft.push({ hash, tableVersion: await table.version(), encoder, width: vectors?.[0].length });
        await writeManifest(folder, { published, draft });
      }
      added += rows.length;
      onProgress?.({ stage: 'storing', passages: added });
    }

    const last = draft.at(-1);
    if (!last) throw new InputError('There is no text to index.');
    onProgress?.({ stage: 'indexing', passages: added });
    signal?.throwIfAborted();
    table ??= await rewind(folder, last, published);
    if (published) await tidy(table, published);
    await indexColumns(table);
    signal?.throwIfAborted();
    const tableVersion = await table.version();
    await writeManifest(folder, { published: { tableVersion, encoder, width: last.width }, draft: [] });
    return { added, size: await table.countRows() };
  } finally {
    table?.close();
  }
}

async function embedRows(embedder: Embedder, rows: Row[], width?: number, signal?: AbortSignal) {
  const texts = rows.map(toPassage).map(({ title, text }) => (title ? `${title}. ${text}` : text));
  const vectors: Float32Array[] = [];
  for (let from = 0; from < texts.length; from += TEXTS_PER_CALL) {
    signal?.throwIfAborted();
    vectors.push(...(await embedAll(embedder, texts.slice(from, from + TEXTS_PER_CALL), width ?? vectors[0]?.length)));
  }
  return vectors;
}
