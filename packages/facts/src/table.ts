import { resolve } from 'node:path';
import { InputError } from '@adduce/verdict';
import type { Connection, Table } from '@lancedb/lancedb';

export const TABLE = 'passages';

/** LanceDB's own limits are 6 GB and 1 GB. */
const INDEX_CACHE = 512n << 20n;
const METADATA_CACHE = 64n << 20n;

/** Imported on demand, since its binary is large. */
export function lance(): Promise<typeof import('@lancedb/lancedb')> {
  // It logs warnings to stderr unless told otherwise.
  process.env.LANCEDB_LOG ??= 'off';
  return import('@lancedb/lancedb');
}

export async function connect(folder: string): Promise<Connection> {
  const { connect, Session } = await lance();
  // An absolute path is never taken for the address of a remote store.
  return connect(resolve(folder), { session: new Session(INDEX_CACHE, METADATA_CACHE) });
}

/** Opens the table, read-only, as it was at a version. */
export async function openTable(folder: string, version: number): Promise<Table> {
  const connection = await connect(folder);
  try {
    const table = await connection.openTable(TABLE);
    await table.checkout(version);
    return table;
  } catch (cause) {
    throw new InputError(`The index in "${folder}" is damaged; delete the folder and build it again.`, { cause });
  } finally {
    connection.close();
  }
}

/** An SQL condition that a column holds one of the values. */
export function isAmong(column: string, values: Iterable<string>): string {
  return `${column} IN (${[...values].map((value) => `'${value.replaceAll("'", "''")}'`).join(', ')})`;
}
