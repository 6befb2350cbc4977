import type { Table } from '@adduce/tables';
import { InputError } from '@adduce/verdict';
import { parseCsv } from '../csv.js';
import type { ReadOptions } from '../table.js';

export const MAX_TABLE_BYTES = 20_000_000;

type Read<Input> = (input: Input, options: ReadOptions) => Table | Promise<Table>;

export interface Format {
  name: string;
  maxBytes: number;
  hasSheets?: boolean;
  /** Imports its library only now, so that a CSV file starts quickly. */
  load(): Promise<{ ofText: Read<string> } | { ofBytes: Read<Buffer> }>;
}

export const CSV: Format = { name: 'a table', maxBytes: MAX_TABLE_BYTES, load: async () => ({ ofText: csvTable }) };
export const HTML: Format = {
  name: 'HTML',
  maxBytes: 10e6,
  hasSheets: true,
  load: async () => ({ ofText: (await import('./html.js')).htmlTable }),
};
export const MARKDOWN: Format = {
  name: 'Markdown',
  maxBytes: 2e6,
  hasSheets: true,
  load: async () => {
    const [{ htmlTable }, { markdownHtml }] = await Promise.all([
      import('./html.js'),
      import('../documents/markdown.js'),
    ]);
    return { ofText: (text, options) => htmlTable(markdownHtml(text), options, true) };
  },
};
const xlsx: Format = {
  name: 'a workbook',
  maxBytes: MAX_TABLE_BYTES,
  hasSheets: true,
  load: async () => ({ ofBytes: (await import('./xlsx.js')).xlsxTable }),
};
const json: Format = {
  name: 'JSON',
  maxBytes: MAX_TABLE_BYTES,
  hasSheets: true,
  load: async () => ({ ofText: (await import('./json.js')).jsonTable }),
};
const jsonl: Format = {
  name: 'JSON Lines',
  maxBytes: MAX_TABLE_BYTES,
  load: async () => ({ ofText: (await import('./json.js')).jsonLinesTable }),
};
const parquet: Format = {
  name: 'Parquet',
  maxBytes: MAX_TABLE_BYTES,
  load: async () => ({ ofBytes: (await import('./parquet.js')).parquetTable }),
};

export const FORMATS = new Map(
  Object.entries({
    xlsx,
    xlsm: xlsx,
    html: HTML,
    htm: HTML,
    md: MARKDOWN,
    markdown: MARKDOWN,
    json,
    jsonl,
    ndjson: jsonl,
    parquet,
  }),
);

/** What a library throws at a damaged file, as bad input. */
export function refusal(cause: unknown, format: Format): InputError {
  if (cause instanceof InputError) return cause;
  const [message] = String((cause as Error).message).split('\n');
  const reason = message.includes('call stack') ? 'it is nested too deeply' : message.replace(/\.$/, '');
  return new InputError(`It can't be read as ${format.name}: ${reason}.`, { cause });
}

function csvTable(text: string, options: ReadOptions): Table {
  if (/^\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:/.test(text)) {
    throw new InputError('It holds JSON, which is read only from a file named .json or .jsonl.');
  }
  return parseCsv(text, options);
}
