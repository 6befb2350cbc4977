import type { Passage } from '@adduce/verdict';
import type { Data } from '@lancedb/lancedb';
import type { Field } from 'apache-arrow';
import { lance } from './table.js';

export interface Row {
  /** The title twice and then the text, so that BM25 over this one column counts the title double. */
  body: string;
  title: string | null;
  source: string;
  line: number | null;
  page: number | null;
  /** The keys of the title's words, on a document's opening passage only. */
  name: string | null;
}

export const PASSAGE_COLUMNS = ['body', 'title', 'source', 'line', 'page'];

const heading = (title?: string | null) => (title ? `${title}\n${title}\n` : '');

export function toRow({ text, title, source, line, page }: Passage, name?: string): Row {
  const body = heading(title) + text;
  return { body, title: title || null, source, line: line ?? null, page: page ?? null, name: name || null };
}

export function toPassage({ body, title, source, line, page }: Row): Passage {
  return {
    text: body.slice(heading(title).length),
    ...(title !== null && { title }),
    source,
    ...(line !== null && { line }),
    ...(page !== null && { page }),
  };
}

/** Columns with stated types, since a batch that has no titles or pages leaves nothing to infer them from. */
export async function toArrow(rows: Row[], vectors?: Float32Array[]): Promise<Data> {
  const { Field, FixedSizeList, Float32, Int32, Schema, Utf8 } = await import('apache-arrow');
  const fields: Field[] = [
    ...['body', 'title', 'source', 'name'].map((name) => new Field(name, new Utf8(), true)),
    ...['line', 'page'].map((name) => new Field(name, new Int32(), true)),
  ];
  if (vectors) {
    fields.push(
      new Field('vector', new FixedSizeList(vectors[0].length, new Field('item', new Float32(), true)), true),
    );
  }
  // LanceDB must make the table: it uses Arrow's CommonJS build, and reads a table from the ES build as empty.
  const { makeArrowTable } = await lance();
  const records = rows.map((row, i) => ({ ...row, ...(vectors && { vector: Array.from(vectors[i]) }) }));
  return makeArrowTable(records, { schema: new Schema(fields) });
}
