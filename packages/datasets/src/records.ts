import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { type Fields, fileError, notTextError, parseJsonLine } from '@adduce/files';
import { streamRows } from '@adduce/readers';
import { InputError } from '@adduce/verdict';

/** A line of a JSONL file or a row of a CSV file, counted from 1: its fields by lower-case name, or what is wrong. */
export type FileRecord = Fields | { line: number; error: string };

/** How many rows of titles may come before a CSV file's header. */
const MAX_TITLE_ROWS = 20;

/** Streams a claims file's records. It reads the file once, so a pipe will do. */
export async function* readRecords(path: string, format?: 'jsonl'): AsyncGenerator<FileRecord> {
  const stream = createReadStream(path, 'utf8');
  try {
    const chunks: AsyncIterableIterator<string> = stream[Symbol.asyncIterator]();
    const head: string = (await chunks.next()).value ?? '';
    if (head.includes('\0')) throw notTextError(path);
    if (/^\s*(\[\s*[{\]]|\{\s*\n)/.test(head)) {
      throw new InputError(`The file "${path}" is one JSON document, but a claims file has one JSON object a line.`);
    }
    const isJsonLines = format === 'jsonl' || /\.(jsonl|ndjson)$/i.test(path) || /^\s*\{/.test(head);
    yield* isJsonLines ? jsonRecords(head, chunks) : csvRecords(head, chunks, path);
  } catch (cause) {
    throw fileError(path, cause);
  } finally {
    stream.destroy();
  }
}

async function* jsonRecords(head: string, rest: AsyncIterable<string>): AsyncGenerator<FileRecord> {
  async function* chunks() {
    yield head;
    yield* rest;
  }
  const input = Readable.from(chunks());
  const lines = createInterface({ input, crlfDelay: Infinity });
  // Closing the file under a reader that stopped early is an error to the streams, with no loop left to hear it.
  lines.on('error', () => {});
  let line = 0;
  try {
    for await (const text of lines) {
      line++;
      if (text.trim() !== '') yield parseJsonLine(text, line);
    }
  } finally {
    input.destroy();
  }
}

async function* csvRecords(head: string, rest: AsyncIterable<string>, path: string): AsyncGenerator<FileRecord> {
  const noHeader = () => new InputError(`The file "${path}" has no header row with a column named "claim".`);
  let header: string[] | undefined;
  let titleRows = 0;
  for await (const row of streamRows(head, rest)) {
    const line = row.number;
    if ('error' in row) {
      if (!header) throw new InputError(`${path}: ${row.error}`);
      yield { line, error: row.error };
    } else if (header) {
      yield csvRecord(header, row.cells, line);
    } else if (row.cells.some((cell) => cell.toLowerCase() === 'claim')) {
      header = row.cells.map((cell) => cell.toLowerCase());
      const repeated = ['id', 'claim', 'table', 'context', 'label'].find(
        (name) => header?.indexOf(name) !== header?.lastIndexOf(name),
      );
      if (repeated) throw new InputError(`The file "${path}" has more than one column named "${repeated}".`);
    } else if (++titleRows > MAX_TITLE_ROWS) {
      throw noHeader();
    }
  }
  if (!header && titleRows > 0) throw noHeader();
}

function csvRecord(header: string[], cells: string[], line: number): FileRecord {
  if (cells.slice(header.length).some(Boolean)) {
    return {
      line,
      error: `Row ${line} has more cells than the header; put quotes around a cell that holds the separator.`,
    };
  }
  return { line, fields: new Map(header.map((name, column) => [name, cells[column] ?? ''])) };
}
