import { dirname, isAbsolute, join } from 'node:path';
import { type ReadOptions, readTable } from '@adduce/readers';
import { createTable, type Table, type TableInput } from '@adduce/tables';
import { InputError } from '@adduce/verdict';

/** Where a claim's table comes from. Sources with equal keys give equal tables. */
export interface TableSource {
  key: string;
  load: () => Promise<Table>;
}

/** Interprets a claim's `table` field: a path from the claims file, or rows, which a CSV cell holds as JSON. */
export function tableSource(field: unknown, claimsPath: string, options: ReadOptions = {}): TableSource | undefined {
  const value = typeof field === 'string' ? field.trim() : field;
  if (value === undefined || value === null || value === '') return undefined;
  if (typeof value === 'string' && !/^\[\s*[[{]/.test(value)) {
    const path = isAbsolute(value) ? value : join(dirname(claimsPath), value);
    // Only the command line may name standard input.
    const load = () => readTable(path === '-' ? './-' : path, options);
    return { key: `file:${path}\0${options.sheet ?? ''}`, load };
  }
  const json = typeof value === 'string' ? value : toJson(value);
  return { key: `rows:${json}`, load: async () => inlineTable(json, options) };
}

function toJson(value: unknown): string {
  try {
    return JSON.stringify(value);
  } catch {
    throw new InputError("The table's rows are nested too deeply.");
  }
}

function inlineTable(json: string, options: ReadOptions): Table {
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch {
    throw new InputError("The table's rows are not valid JSON.");
  }
  // Only a table read from a file has an origin.
  const { header, rows, caption, kind } = createTable(value as TableInput);
  return createTable({ header, rows, caption: options.caption ?? caption, kind: options.kind ?? kind });
}
