import { InputError } from '@adduce/verdict';
import { readLines } from './lines.js';

/** A record's fields by lower-case name, and its line, counted from 1. */
export interface Fields {
  line: number;
  fields: Map<string, unknown>;
}

/** Streams a file of one JSON object a line, gzipped or not, and throws at the first bad line. */
export async function* readJsonLines(path: string): AsyncGenerator<Fields> {
  for await (const { first, lines } of readLines(path)) {
    for (const [index, text] of lines.entries()) {
      if (text.trim() === '') continue;
      const record = parseJsonLine(text, first + index);
      if ('error' in record) throw new InputError(`${path}: ${record.error}`);
      yield record;
    }
  }
}

export function parseJsonLine(text: string, line: number): Fields | { line: number; error: string } {
  let value: unknown;
  try {
    value = JSON.parse(text.trim());
  } catch {
    return { line, error: `Line ${line} is not valid JSON.` };
  }
  if (typeof value !== 'object' || value === null || Array.isArray(value)) {
    return { line, error: `Line ${line} is not a JSON object.` };
  }
  return { line, fields: new Map(Object.entries(value).map(([name, field]) => [name.trim().toLowerCase(), field])) };
}
