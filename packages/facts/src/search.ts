import { words } from '@adduce/text';
import type { Table } from '@lancedb/lancedb';
import { PASSAGE_COLUMNS, type Row } from './rows.js';
import { lance } from './table.js';

export type Hit = Row & { _rowid: bigint };

/** The constant of reciprocal rank fusion, which damps the lead of the first few ranks. */
const DAMPING = 60;

export async function searchWords(table: Table, query: string, count: number): Promise<(Hit & { _score: number })[]> {
  const { MatchQuery } = await lance();
  return table
    .query()
    .fullTextSearch(new MatchQuery(withoutFunctionWords(query), 'body', { fuzziness: 0 }))
    .select([...PASSAGE_COLUMNS, '_score'])
    .withRowId()
    .limit(count)
    .toArray();
}

/** LanceDB's stop list is short. A capital after the first letter of the query may be a name, as in "US". */
function withoutFunctionWords(query: string): string {
  let kept = '';
  let from = 0;
  for (const { text, start, end, stop } of words(query)) {
    if (!stop || /\p{Lu}/u.test(start ? text : text.slice(1))) continue;
    kept += query.slice(from, start);
    from = end;
  }
  return (kept + query.slice(from)).replace(/['’]s\b/g, '');
}

/** Exact: it reads every vector. */
export function searchVectors(table: Table, vector: Float32Array, count: number): Promise<Hit[]> {
  return table
    .vectorSearch(vector)
    .distanceType('dot')
    .select([...PASSAGE_COLUMNS, '_distance'])
    .withRowId()
    .limit(count)
    .toArray();
}

/** Reciprocal rank fusion. Ties go to the earlier ranking. */
export function fuse(rankings: Hit[][]): Hit[] {
  const scored = new Map<bigint, { hit: Hit; score: number }>();
  for (const ranking of rankings) {
    for (const [rank, hit] of ranking.entries()) {
      scored.set(hit._rowid, { hit, score: (scored.get(hit._rowid)?.score ?? 0) + 1 / (DAMPING + rank + 1) });
    }
  }
  return [...scored.values()].sort((a, b) => b.score - a.score).map(({ hit }) => hit);
}
