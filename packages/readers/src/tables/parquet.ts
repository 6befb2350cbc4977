import type { Table } from '@adduce/tables';
import { type FileMetaData, parquetMetadata, parquetRead, parquetSchema, type SchemaElement } from 'hyparquet';
import { checkCellCount } from '../rows.js';
import type { ReadOptions } from '../table.js';
import { recordsSheet } from './records.js';
import { checkUnpackedSize, sheetTable } from './sheet.js';

const UNNAMED_INDEX = /^__index_level_\d+__$/;
const IN_A_MILLISECOND = { MILLIS: 1, MICROS: 1e3, NANOS: 1e6 };

export async function parquetTable(bytes: Buffer, options: ReadOptions): Promise<Table> {
  const file = new Uint8Array(bytes).buffer;
  const metadata = parquetMetadata(file);
  const chunks = metadata.row_groups.flatMap(({ columns }) => columns.flatMap((chunk) => chunk.meta_data ?? []));
  checkCellCount(chunks.reduce((sum, chunk) => sum + Number(chunk.num_values), 0));
  checkUnpackedSize(chunks.reduce((sum, chunk) => sum + Number(chunk.total_uncompressed_size), 0));
  const isBuiltIn = chunks.every(({ codec }) => codec === 'SNAPPY' || codec === 'UNCOMPRESSED');
  const compressors = isBuiltIn ? undefined : (await import('hyparquet-compressors')).compressors;

  const columns = columnsOf(metadata);
  let records: Record<string, unknown>[] = [];
  await parquetRead({
    file,
    metadata,
    compressors,
    onComplete: (rows) => {
      // The space keeps a name such as "2024" in its place.
      records = rows.map((row) =>
        Object.fromEntries(columns.map(({ name, at, read }) => [` ${name}`, row[at] === null ? null : read(row[at])])),
      );
    },
  });
  return sheetTable(recordsSheet(records), options);
}

/** pandas writes its index last. It labels the rows, so it goes first, unless it only numbers them. */
function columnsOf(metadata: FileMetaData) {
  const pandas = metadata.key_value_metadata?.find(({ key }) => key === 'pandas')?.value;
  const index: unknown[] = JSON.parse(pandas ?? '{}').index_columns ?? [];
  return parquetSchema(metadata)
    .children.map(({ element }, at) => ({ element, at }))
    .filter(({ element }) => !(UNNAMED_INDEX.test(element.name) && element.type === 'INT64' && !element.logical_type))
    .sort((a, b) => Number(index.includes(b.element.name)) - Number(index.includes(a.element.name)))
    .map(({ element, at }) => ({ name: element.name.replace(UNNAMED_INDEX, ''), at, read: readerOf(element) }));
}

function readerOf({ type, logical_type: logical }: SchemaElement): (value: unknown) => unknown {
  if (logical?.type === 'TIME') {
    return (value) => new Date(Number(value) / IN_A_MILLISECOND[logical.unit]).toISOString().slice(11, 19);
  }
  return type === 'FLOAT' ? (value) => shortestSingle(Number(value)) : (value) => value;
}

/** A 32-bit 0.1 widens to 0.10000000149. */
function shortestSingle(value: number): number {
  return (
    [6, 7, 8].map((digits) => Number(value.toPrecision(digits))).find((short) => Math.fround(short) === value) ?? value
  );
}
