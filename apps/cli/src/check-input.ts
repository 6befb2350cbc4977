import { resolve } from 'node:path';
import type { CheckOptions, NamedTable } from '@adduce/check';
import { printable } from '@adduce/command';
import { decodeText, readBytes } from '@adduce/files';
import { findTables, readTable } from '@adduce/readers';
import { InputError } from '@adduce/verdict';
import type { CheckFlags } from './check.js';
import { openEvidence } from './evidence.js';

const MAX_BYTES = 2e6;
const OTHER_FORMATS = /\.(?:pdf|docx?|odt|rtf|html?|xlsx?|[ct]sv|jsonl?)$/i;

export async function readText(path: string): Promise<string> {
  if (OTHER_FORMATS.test(path))
    throw new InputError(`The text to check must be Markdown or plain text, and "${path}" is not.`);
  return decodeText(await readBytes(path, MAX_BYTES, 'a text'), path);
}

/** The evidence that the command line names, or else the text's own tables. */
export async function openSources(
  path: string,
  text: string,
  { table, document }: CheckFlags,
  warn: (line: string) => void,
): Promise<Pick<CheckOptions, 'tables' | 'documents'>> {
  if (!table && !document) return { tables: await ownTables(path, text, warn) };
  const tables: NamedTable[] = [];
  for (const name of new Set(table)) tables.push({ name, table: await readTable(name) });
  const { passages } = (await openEvidence({ document }, warn)).sources;
  // A text that lies in a folder of documents would support itself.
  const documents = passages?.filter(({ source }) => resolve(source) !== resolve(path));
  if (!table && !documents?.length) throw new InputError(`There is no document to read but "${path}" itself.`);
  return { tables, documents };
}

async function ownTables(path: string, text: string, warn: (line: string) => void): Promise<NamedTable[]> {
  const tables: NamedTable[] = [];
  for (const found of await findTables(text, 'markdown')) {
    const name = `${path}:${found.firstLine}`;
    if ('table' in found) tables.push({ name, table: found.table, line: found.firstLine });
    else warn(printable(`Skipped the table at ${name}: ${found.error}`));
  }
  if (!tables.length)
    throw new InputError(`The file "${path}" has no tables to read; name the evidence with --table or --document.`);
  return tables;
}
