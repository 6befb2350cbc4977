import { extname } from 'node:path';
import { InputError, type Passage } from '@adduce/verdict';
import { readJsonl } from './jsonl.js';
import { readTsv } from './tsv.js';
import { readTxt } from './txt.js';

/** These are read a line at a time, so they may be gzipped and of any size. */
const STREAMED = new Map([
  ['.txt', readTxt],
  ['.tsv', readTsv],
  ['.jsonl', readJsonl],
  ['.ndjson', readJsonl],
]);

/** Reads a file in the format that its name gives. */
export async function readDocument(path: string): Promise<AsyncIterable<Passage> | Iterable<Passage>> {
  const stream = STREAMED.get(extname(path.replace(/\.gz$/i, '')).toLowerCase());
  if (stream) return stream(path);
  throw new InputError(`The file "${path}" is not .txt, .tsv or .jsonl.`);
}
