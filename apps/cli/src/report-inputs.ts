import { type BigIntStats, createReadStream, fstatSync, realpathSync, statSync } from 'node:fs';
import { dirname, extname, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { InputError } from '@adduce/verdict';

/** The files and folders that a run reads. */
export interface Inputs {
  text?: string;
  claims?: string;
  table?: string | string[];
  document?: string[];
  knowledge?: string;
  model?: string;
}

/** Refuses a report that would replace an input under any name, or lie in a folder of inputs. */
export async function refuseInput(path: string, inputs: Inputs): Promise<void> {
  const { text, claims, table, document, knowledge, model } = inputs;
  const file = statOf(path);
  const folders = foldersAbove(path).map(statOf);
  const replaces = (input: string) => new InputError(`The report would replace "${input}", which this run reads.`);
  for (const input of [text, claims, table, document, knowledge, model].flat()) {
    if (input === undefined) continue;
    const own = input === '-' ? fstatSync(0, { bigint: true }) : statOf(input);
    if (isSame(own, file)) throw replaces(input === '-' ? path : input);
    // In a folder of documents, one run's report would be the next run's evidence.
    if (folders.some((folder) => isSame(own, folder)))
      throw new InputError(`The report can't go in "${input}", which this run reads; put it outside that folder.`);
  }
  // A pipe can be read only once.
  if (!file || claims === undefined || !statOf(claims)?.isFile()) return;
  for await (const name of namesIn(claims, extname(realpathSync(path))))
    if (isSame(statOf(resolve(dirname(claims), name)), file)) throw replaces(name);
}

/** The fields of a claims file that end in `extension`, and so may name a table of that kind. */
async function* namesIn(claims: string, extension: string): AsyncGenerator<string> {
  if (!extension) return;
  const mentions = (text: string) => text.toLowerCase().includes(extension.toLowerCase());
  const input = createReadStream(claims, 'utf8');
  try {
    for await (const line of createInterface({ input })) {
      if (mentions(line))
        yield* new Set(fieldsOf(line.trim()).flatMap((field) => (mentions(field) ? field.trim() : [])));
    }
  } catch {
    // Reading the claims reports this fault in its own words.
  } finally {
    input.destroy();
  }
}

function fieldsOf(line: string): string[] {
  try {
    return Object.values(JSON.parse(line)).filter((value) => typeof value === 'string');
  } catch {
    return [...line.split('"'), ...line.split(/[,;\t|]/)];
  }
}

function foldersAbove(path: string): string[] {
  const known = [path, dirname(path)].find(statOf);
  const folders = known ? [realpathSync(known)] : [];
  for (const folder of folders) if (dirname(folder) !== folder) folders.push(dirname(folder));
  return folders;
}

function statOf(path: string): BigIntStats | undefined {
  try {
    return statSync(path, { bigint: true });
  } catch {
    return undefined;
  }
}

const isSame = (a?: BigIntStats, b?: BigIntStats) => Boolean(a && b && a.dev === b.dev && a.ino === b.ino);
