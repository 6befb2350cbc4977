import { extname } from 'node:path';
import { decodeText, readBytes } from '@adduce/files';
import type { Table } from '@adduce/tables';
import { InputError } from '@adduce/verdict';
import type { ReadOptions } from './table.js';
import { CSV, FORMATS, type Format, refusal } from './tables/formats.js';

export { MAX_TABLE_BYTES } from './tables/formats.js';

/** Formats that hold tables but would be misread as delimited text. Any other unknown name is taken for CSV. */
const OTHER_FORMATS = /^(?:xlsb?|ods|numbers|pdf|docx?|xml|zip|gz|feather|arrow)$/;

/** Reads a table from a file in the format that its name gives, or for `-` from CSV on standard input. */
export async function readTable(path: string, options: ReadOptions = {}): Promise<Table> {
  const { maxBytes, name } = formatOf(path);
  if (path === '-') return parseTable(await readStdin(maxBytes), 'standard input', options);
  return parseTable(await readBytes(path, maxBytes, name), path, options);
}

/** Reads a table from a file's content. `name` gives the format and is quoted in messages; nothing is opened. */
export async function parseTable(content: Uint8Array, name: string, options: ReadOptions = {}): Promise<Table> {
  const format = formatOf(name);
  if (content.length > format.maxBytes) {
    throw new InputError(`The file "${name}" is over the limit of ${format.maxBytes / 1e6} MB for ${format.name}.`);
  }
  const bytes = Buffer.from(content.buffer, content.byteOffset, content.length);
  // A library that fails to load is no fault of the file's.
  const reader = await format.load();
  const text = 'ofText' in reader ? decodeText(bytes, name) : '';
  try {
    if (bytes.length === 0) throw new InputError('The table is empty.');
    if (!format.hasSheets && options.sheet !== undefined && String(options.sheet) !== '1') {
      throw new InputError(`There is only one table; leave out the sheet "${options.sheet}".`);
    }
    return await ('ofText' in reader ? reader.ofText(text, options) : reader.ofBytes(bytes, options));
  } catch (cause) {
    throw new InputError(`${name}: ${refusal(cause, format).message}`, { cause });
  }
}

function formatOf(name: string): Format {
  const extension = extname(name).slice(1).toLowerCase();
  if (OTHER_FORMATS.test(extension)) {
    throw new InputError(`The file "${name}" is not in a format that tables are read from; save it as .xlsx or CSV.`);
  }
  return FORMATS.get(extension) ?? CSV;
}

async function readStdin(limit: number): Promise<Buffer> {
  const { stdin } = process;
  if (stdin.isTTY) throw new InputError('Nothing is piped to standard input; pipe CSV to it, or name a file.');
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stdin) {
    size += chunk.length;
    if (size > limit) throw new InputError(`Standard input is over the limit of ${limit / 1e6} MB for a table.`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
