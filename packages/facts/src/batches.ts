import { createHash } from 'node:crypto';
import type { Passage } from '@adduce/verdict';
import { nameOf } from './names.js';
import { type Row, toRow } from './rows.js';

export interface Batch {
  rows: Row[];
  /** The sources that no earlier batch had. */
  newSources: string[];
  /** Tells a resumed build whether it was given the same passages. */
  hash: string;
}

/** Groups passages into the units that a build commits, and marks each document's opening passage. */
export async function* batchesOf(passages: AsyncIterable<Passage>, size: number): AsyncGenerator<Batch> {
  const titlesBySource = new Map<string, Set<string>>();
  let rows: Row[] = [];
  let newSources: string[] = [];
  for await (const passage of passages) {
    const { source, title } = passage;
    let titles = titlesBySource.get(source);
    if (!titles) {
      titles = new Set();
      titlesBySource.set(source, titles);
      newSources.push(source);
    }
    const opens = title && !titles.has(title);
    // A title that was sliced from a file would keep the whole chunk in memory.
    if (opens) titles.add(structuredClone(title));
    rows.push(toRow(passage, opens ? nameOf(title) : undefined));
    if (rows.length < size) continue;
    yield { rows, newSources, hash: hashOf(rows) };
    rows = [];
    newSources = [];
  }
  if (rows.length) yield { rows, newSources, hash: hashOf(rows) };
}

function hashOf(rows: Row[]): string {
  const hash = createHash('sha1');
  for (const row of rows) hash.update(JSON.stringify(row));
  return hash.digest('base64url');
}
