import type { Fields } from '@adduce/files';
import { MAX_TABLE_CELLS, type ReadOptions } from '@adduce/readers';
import type { Table } from '@adduce/tables';
import { checkClaim, InputError, type Passage } from '@adduce/verdict';
import { LRUCache } from 'lru-cache';
import { contextPassages } from './context.js';
import { readRecords } from './records.js';
import { type TableSource, tableSource } from './source.js';

/** A claim's own `id`, or else its line in the file. */
export type ClaimId = string | number;

/** It has a table or a context, never both, and neither only with `evidenceOptional`. */
export interface Claim {
  id: ClaimId;
  claim: string;
  table?: Table;
  context?: Passage[];
}

export interface BadClaim {
  id: ClaimId;
  error: string;
}

/** `kind`, `caption` and `sheet` apply to the tables that the file names or holds. */
export interface ClaimsOptions extends ReadOptions {
  /** The table for claims that have neither a table nor a context. */
  table?: Table;
  /** Yield a claim that has no evidence as it is, and not as a bad line; or do so unless it has a blank field for evidence. */
  evidenceOptional?: boolean | 'unless-blank';
}

/** Streams a JSONL or CSV file of claims, in order. A bad line gives a `BadClaim`; only a bad file throws. */
export async function* readClaims(path: string, options: ClaimsOptions = {}): AsyncGenerator<Claim | BadClaim> {
  const { table: defaultTable, evidenceOptional, ...readOptions } = options;
  const loadTable = cachedLoader();
  for await (const entry of readEntries(path, readOptions)) {
    if ('error' in entry) {
      yield { id: entry.id, error: entry.error };
      continue;
    }
    const { id, claim, source, context, line } = entry;
    const table = source ? await loadTable(source) : defaultTable;
    if (context) yield { id, claim, context };
    else if (table instanceof InputError) yield { id, error: atLine(line, table) };
    else if (table) yield { id, claim, table };
    else if (evidenceOptional === true || (evidenceOptional && !entry.emptyField)) yield { id, claim };
    else
      yield {
        id,
        error: atLine(line, entry.emptyField === 'context' ? new InputError('The context is blank.') : noTableError()),
      };
  }
}

/** A checked line, whose table has not been read yet. */
export interface Entry {
  id: ClaimId;
  line: number;
  claim: string;
  source?: TableSource;
  context?: Passage[];
  /** Where it has neither: the field that was there for one. */
  emptyField?: string;
  label: unknown;
}

export async function* readEntries(path: string, options: ReadOptions = {}): AsyncGenerator<Entry | BadClaim> {
  let isEmpty = true;
  for await (const record of readRecords(path)) {
    isEmpty = false;
    yield 'error' in record ? { id: record.line, error: record.error } : toEntry(record, path, options);
  }
  if (isEmpty) throw new InputError(`The file "${path}" holds no claims.`);
}

function toEntry({ line, fields }: Fields, path: string, options: ReadOptions): Entry | BadClaim {
  let id: ClaimId = line;
  try {
    id = checkedId(fields.get('id')) ?? line;
    const claim = fields.get('claim');
    if (claim === undefined) throw new InputError('The "claim" field is missing.');
    checkClaim(claim);
    // Decoding leaves this mark in place of bytes that are not UTF-8.
    if (claim.includes('\ufffd')) throw new InputError('The claim is not UTF-8 text; save the file as UTF-8.');
    const sheet = checkedSheet(fields.get('sheet')) ?? options.sheet;
    const source = tableSource(fields.get('table'), path, { ...options, sheet });
    const context = contextPassages(fields.get('context'));
    if (source && context) throw new InputError('The claim has both a table and a context; give it only one.');
    return {
      id,
      line,
      claim: claim.trim(),
      source,
      context,
      emptyField: ['table', 'context'].find((name) => fields.has(name)),
      label: fields.get('label'),
    };
  } catch (error) {
    if (error instanceof InputError) return { id, error: atLine(line, error) };
    throw error;
  }
}

function checkedId(id: unknown): ClaimId | undefined {
  if (id === undefined || id === null || id === '') return undefined;
  if (typeof id === 'string' || (typeof id === 'number' && Math.abs(id) <= Number.MAX_SAFE_INTEGER)) return id;
  throw new InputError('The id must be text, or a number of at most 15 digits.');
}

function checkedSheet(sheet: unknown): ReadOptions['sheet'] {
  if (sheet === undefined || sheet === null || sheet === '') return undefined;
  if (typeof sheet === 'string' || typeof sheet === 'number') return sheet;
  throw new InputError('The sheet must be a name or a number.');
}

export function atLine(line: number, error: InputError): string {
  return `Line ${line}: ${error.message}`;
}

export function noTableError(): InputError {
  return new InputError('The claim has no table to be checked against.');
}

/** Remembers recent tables, and recent refusals, up to about twice the largest table in all. */
function cachedLoader(): (source: TableSource) => Promise<Table | InputError> {
  const cache = new LRUCache<string, Table | InputError>({
    max: 1000,
    maxSize: 2 * MAX_TABLE_CELLS,
    // The key of an inline table is its JSON.
    sizeCalculation: (table, key) =>
      table instanceof InputError ? key.length : Math.max(key.length, table.rows.length * table.header.length),
  });
  return async ({ key, load }) => {
    const table = cache.get(key) ?? (await load().catch(keepRefusal));
    cache.set(key, table);
    return table;
  };
}

function keepRefusal(error: unknown): InputError {
  if (error instanceof InputError) return error;
  throw error;
}
