import { fold, words } from '@adduce/text';
import type { Table } from '@lancedb/lancedb';
import { type Mention, mentionsIn, unqualified } from './names.js';
import { PASSAGE_COLUMNS, type Row } from './rows.js';
import { isAmong } from './table.js';

/** The opening rows of the documents that a query names. Each name gets one before any name gets a second. */
export async function findOpenings(table: Table, query: string, count: number): Promise<Row[]> {
  const mentions = mentionsIn(query);
  if (!mentions.length) return [];
  const rows: Row[] = await table
    .query()
    .where(isAmong('name', new Set(mentions.map(({ name }) => name))))
    .select([...PASSAGE_COLUMNS, 'name'])
    .toArray();
  const known = new Set(rows.map(({ name }) => name));
  const matched = mentions.filter(({ name }) => known.has(name));
  const outermost = matched.filter((mention) => !matched.some((other) => isInside(mention, other)));
  const named = new Map(outermost.map((mention) => [mention.name, mention]));

  const keys = new Set(words(query).map(({ key }) => key));
  const ranked = [...named.values()].flatMap((mention) => {
    const length = mention.words.filter(({ stop }) => !stop).length;
    return rows
      .filter(({ name }) => name === mention.name)
      .map((row) => ({ row, fit: fitOf(row.title ?? '', mention, keys) }))
      .sort((a, b) => b.fit - a.fit)
      .map(({ row }, turn) => ({ row, turn, length }));
  });
  return ranked
    .sort((a, b) => a.turn - b.turn || b.length - a.length)
    .slice(0, count)
    .map(({ row }) => row);
}

function isInside({ words: inner }: Mention, { words: outer }: Mention): boolean {
  return inner.length < outer.length && outer.includes(inner[0]) && outer.includes(inner[inner.length - 1]);
}

/** Among titles with one name: the query's own spelling, then a qualifier that it uses, then no qualifier. */
function fitOf(title: string, mention: Mention, queryKeys: Set<string>): number {
  const plain = unqualified(title);
  const qualifier = words(title.slice(plain.length)).filter(({ stop }) => !stop);
  const isSpelled = words(plain).every(({ text }, i) => fold(text) === fold(mention.words[i]?.text ?? ''));
  return (isSpelled ? 4 : 0) + (qualifier.some(({ key }) => queryKeys.has(key)) ? 2 : 0) + (qualifier.length ? 0 : 1);
}
