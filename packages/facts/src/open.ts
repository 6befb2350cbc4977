import { InputError, type Passage } from '@adduce/verdict';
import pLimit from 'p-limit';
import { type Embedder, embedAll } from './embedder.js';
import { findOpenings } from './introduce.js';
import { checkEncoder, readPublished } from './manifest.js';
import { toPassage } from './rows.js';
import { fuse, type Hit, searchVectors, searchWords } from './search.js';
import { openTable } from './table.js';

export type SearchMethod = 'lexical' | 'dense' | 'both';

export interface SearchOptions {
  count?: number;
  method?: SearchMethod;
}

export interface FactIndex {
  /** How many passages it holds. */
  size: number;
  /** The encoder that made its vectors, if it has any. */
  encoder?: string;
  /** The passages that best match plain text, best first. */
  search(query: string, options?: SearchOptions): Promise<Passage[]>;
  /** The opening passage of each document whose title is in the query, longer titles first. */
  introduce(query: string, count?: number): Promise<Passage[]>;
  close(): void;
}

/** How far down each ranking fusion looks, at least. */
const FUSION_DEPTH = 50;
/** LanceDB takes over 10 MB for each query in progress, so a caller's thousands must wait their turn. */
const QUERIES_AT_ONCE = 4;

/** Opens the index as its last finished build left it. Only dense search needs the embedder. */
export async function openIndex(folder: string, { embedder }: { embedder?: Embedder } = {}): Promise<FactIndex> {
  const { tableVersion, encoder, width } = await readPublished(folder);
  if (embedder && encoder !== undefined) checkEncoder(folder, encoder, embedder.name);
  const table = await openTable(folder, tableVersion);
  const size = await table.countRows();
  const inTurn = pLimit(QUERIES_AT_ONCE);

  async function searchDense(query: string, count: number): Promise<Hit[]> {
    if (encoder === undefined) {
      throw new InputError(`The index in "${folder}" was built with no encoder, so only lexical search works.`);
    }
    if (!embedder) throw new InputError(`Dense search of "${folder}" needs the encoder "${encoder}".`);
    const [vector] = await embedAll(embedder, [query], width);
    return searchVectors(table, vector, count);
  }

  async function rank(query: string, count: number, method: SearchMethod): Promise<Hit[]> {
    if (method === 'lexical') return searchWords(table, query, count);
    if (method === 'dense') return searchDense(query, count);
    if (method !== 'both') throw new InputError(`The search method "${method}" is not lexical, dense or both.`);
    const depth = Math.max(count, FUSION_DEPTH);
    return fuse(await Promise.all([searchWords(table, query, depth), searchDense(query, depth)])).slice(0, count);
  }

  return {
    size,
    encoder,
    async search(query, { count = 5, method = 'lexical' } = {}) {
      checkCount(count);
      if (!count || !/[\p{L}\p{N}]/u.test(query)) return [];
      return (await inTurn(rank, query, Math.min(count, size), method)).map(toPassage);
    },
    async introduce(query, count = 2) {
      checkCount(count);
      return count ? (await inTurn(findOpenings, table, query, count)).map(toPassage) : [];
    },
    close: () => table.close(),
  };
}

function checkCount(count: number): void {
  if (!Number.isInteger(count) || count < 0) {
    throw new InputError(`The number of passages must be a whole number, 0 or more, not ${count}.`);
  }
}
