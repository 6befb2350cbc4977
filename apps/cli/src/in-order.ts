import type { BadClaim, Claim } from '@adduce/datasets';
import { MAX_TABLE_CELLS } from '@adduce/readers';
import type { Table } from '@adduce/tables';
import type { Result } from '@adduce/verdict';

const GROUP_SIZE = 256;

/** Yields each line's result or error, in order. */
export async function* verifyInOrder(
  lines: AsyncIterable<Claim | BadClaim>,
  verifyClaims: (claims: Claim[]) => Promise<Result[]>,
): AsyncGenerator<Result | BadClaim> {
  for await (const group of groups(lines)) {
    const results = await verifyClaims(group.filter((line): line is Claim => !('error' in line)));
    let next = 0;
    for (const line of group) yield 'error' in line ? line : { ...results[next++], id: line.id };
  }
}

/** Groups are bounded in lines and in size, so neither a run of bad lines nor one of large evidence fills memory. */
async function* groups(lines: AsyncIterable<Claim | BadClaim>): AsyncGenerator<(Claim | BadClaim)[]> {
  const tables = new Set<Table>();
  let group: (Claim | BadClaim)[] = [];
  let size = 0;
  for await (const line of lines) {
    group.push(line);
    const { table, context = [] } = line as Partial<Claim>;
    if (table && !tables.has(table)) {
      tables.add(table);
      size += table.rows.length * table.header.length;
    }
    for (const { text } of context) size += text.length;
    if (group.length === GROUP_SIZE || size > MAX_TABLE_CELLS) {
      yield group;
      group = [];
      size = 0;
      tables.clear();
    }
  }
  yield group;
}
