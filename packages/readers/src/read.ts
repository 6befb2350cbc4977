import { stat } from 'node:fs/promises';
import { extname } from 'node:path';
import { decodeText, fileError, readBytes } from '@adduce/files';
import type { Table } from '@adduce/tables';
import { InputError } from '@adduce/verdict';
import { parseCsv } from './csv.js';
import type { ReadOptions } from './table.js';

export const MAX_TABLE_BYTES = 20_000_000;

/** Formats that hold tables but would be misread as delimited text. Any other name is taken for CSV. */
const OTHER_FORMATS = /^\.(xls[xmb]?|ods|numbers|parquet|pdf|docx?|html?|xml|md|jsonl?|zip|gz)$/i;

/** Reads a CSV or TSV file, in UTF-8 and of at most `MAX_TABLE_BYTES`. */
export async function readTable(path: string, options: ReadOptions = {}): Promise<Table> {
  const text = await readText(path).catch((cause) => Promise.reject(fileError(path, cause)));
  try {
    return parseCsv(text, options);
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${path}: ${error.message}`) : error;
  }
}

async function readText(path: string): Promise<string> {
  const stats = await stat(path);
  if (stats.isFile() && OTHER_FORMATS.test(extname(path))) {
    throw new InputError(`The file "${path}" is not CSV or TSV, the formats that can be read; export it as CSV.`);
  }
  return decodeText(await readBytes(path, MAX_TABLE_BYTES, 'a table'), path);
}
