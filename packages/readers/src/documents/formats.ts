import { extname } from 'node:path';
import { decodeText, readBytes } from '@adduce/files';
import { InputError, type Passage } from '@adduce/verdict';
import { readJsonl } from './jsonl.js';
import { type Block, titled } from './outline.js';
import { readTsv } from './tsv.js';
import { readTxt } from './txt.js';

type Parse = (bytes: Buffer, path: string) => Block[] | Promise<Block[]>;

interface Format {
  name: string;
  maxBytes: number;
  /** Imports its library only now, so that a plain corpus starts quickly. */
  load(): Promise<Parse>;
}

const markdown: Format = {
  name: 'Markdown',
  maxBytes: 2e6,
  load: async () => ofText((await import('./markdown.js')).markdownBlocks),
};
const html: Format = { name: 'HTML', maxBytes: 10e6, load: async () => ofText((await import('./html.js')).htmlBlocks) };
const docx: Format = { name: 'DOCX', maxBytes: 50e6, load: async () => (await import('./docx.js')).docxBlocks };
const pdf: Format = { name: 'PDF', maxBytes: 50e6, load: async () => (await import('./pdf.js')).pdfBlocks };

const WHOLE = new Map(Object.entries({ md: markdown, markdown, html, htm: html, docx, pdf }));
/** These are read a line at a time, so they may be gzipped and of any size. */
const STREAMED = new Map(Object.entries({ txt: readTxt, tsv: readTsv, jsonl: readJsonl, ndjson: readJsonl }));

/** Reads a file in the format that its name gives. */
export async function readDocument(path: string): Promise<AsyncIterable<Passage>> {
  const stream = STREAMED.get(extension(path.replace(/\.gz$/i, '')));
  if (stream) return stream(path);
  const format = WHOLE.get(extension(path));
  if (!format) throw new InputError(`The file "${path}" is not .txt, .md, .html, .docx, .pdf, .tsv or .jsonl.`);
  const bytes = await readBytes(path, format.maxBytes, format.name);
  // A library that fails to load is no fault of the file's, and no reason to skip it.
  const parse = await format.load();
  try {
    return titled(bytes.length === 0 ? [] : await parse(bytes, path), path);
  } catch (cause) {
    if (cause instanceof InputError) throw cause;
    const [message] = String((cause as Error).message).split('\n');
    const reason = message.includes('call stack') ? 'it is nested too deeply' : message.replace(/\.$/, '');
    throw new InputError(`The file "${path}" can't be read as ${format.name}: ${reason}.`, { cause });
  }
}

function ofText(parse: (text: string) => Block[]): Parse {
  return (bytes, path) => parse(decodeText(bytes, path));
}

function extension(path: string): string {
  return extname(path).slice(1).toLowerCase();
}
