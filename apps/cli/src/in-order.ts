import type { BadClaim, Claim } from '@adduce/datasets';
import { MAX_TABLE_CELLS } from '@adduce/readers';
import type { Table } from '@adduce/tables';
import type { Result, Verifier } from '@adduce/verdict';

const GROUP_SIZE = 256;

/** Yields each line's result or error, in order. The model is loaded only once there is a claim to give it. */
export async function* verifyInOrder(
  lines: AsyncIterable<Claim | BadClaim>,
  loadVerifier: () => Promise<Verifier<Table>>,
): AsyncGenerator<Result | BadClaim> {
  let verifier: Verifier<Table> | undefined;
  for await (const group of groups(lines)) {
    const items = group.flatMap((line) =>
      'error' in line ? [] : { id: line.id, claim: line.claim, source: line.table },
    );
    let next = 0;
    if (items.length > 0) {
      verifier ??= await loadVerifier();
      for await (const result of verifier.verifyAll(items)) {
        while ('error' in group[next]) yield group[next++] as BadClaim;
        yield { ...result, id: group[next++].id };
      }
    }
    yield* group.slice(next) as BadClaim[];
  }
}

/** Groups are bounded in lines and in cells, so neither a run of bad lines nor one of large tables fills memory. */
async function* groups(lines: AsyncIterable<Claim | BadClaim>): AsyncGenerator<(Claim | BadClaim)[]> {
  const tables = new Set<Table>();
  let group: (Claim | BadClaim)[] = [];
  let cells = 0;
  for await (const line of lines) {
    group.push(line);
    if ('table' in line && !tables.has(line.table)) {
      tables.add(line.table);
      cells += line.table.rows.length * line.table.header.length;
    }
    if (group.length === GROUP_SIZE || cells > MAX_TABLE_CELLS) {
      yield group;
      group = [];
      cells = 0;
      tables.clear();
    }
  }
  yield group;
}
