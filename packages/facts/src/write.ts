import type { Data, Table } from '@lancedb/lancedb';
import type { Snapshot } from './manifest.js';
import { connect, lance, openTable, TABLE } from './table.js';

const KEPT = 'kept';
const CLOCK_MARGIN = 60_000;

export async function createTable(folder: string, data: Data): Promise<Table> {
  const connection = await connect(folder);
  return connection.createTable(TABLE, data, { mode: 'overwrite' }).finally(() => connection.close());
}

/** Opens the table for writing, without whatever a killed build wrote after `base`. */
export async function rewind(folder: string, base: Snapshot, published?: Snapshot): Promise<Table> {
  const table = await openTable(folder, base.tableVersion);
  if (published) {
    // As it writes, Lance deletes untagged versions that are over 14 days old.
    const tags = await table.tags();
    await tags[KEPT in (await tags.list()) ? 'update' : 'create'](KEPT, published.tableVersion);
  }
  await table.restore();
  return table;
}

/** Merges small files, and frees the versions before the published one, which readers may have open. */
export async function tidy(table: Table, published: Snapshot): Promise<void> {
  // They are about to be rebuilt, and `optimize` would update them first.
  for (const { name } of await table.listIndices()) await table.dropIndex(name);
  // The date slips by however long merging takes, so merge first and free in a second call.
  await table.optimize({ cleanupOlderThan: new Date(0) });
  const kept = (await table.listVersions()).find(({ version }) => version === published.tableVersion);
  if (kept) await table.optimize({ cleanupOlderThan: new Date(kept.timestamp.getTime() - CLOCK_MARGIN) });
}

export async function indexColumns(table: Table): Promise<void> {
  const { Index } = await lance();
  const config = Index.fts({ withPosition: false, stem: true, removeStopWords: true, asciiFolding: true });
  await table.createIndex('body', { config });
  await table.createIndex('name', { config: Index.btree() });
}
