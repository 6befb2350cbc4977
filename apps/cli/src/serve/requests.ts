import { TABLE_KINDS } from '@adduce/tables';
import { InputError, MAX_CLAIM_LENGTH } from '@adduce/verdict';
import { z } from 'zod';

const [MOST_CLAIMS, MOST_TABLES, LONGEST_TEXT] = [1000, 20, 2_000_000];

export const id = z.union([z.string(), z.number()], 'It must be text or a number');
// Its length is left to checkClaim, so that a bad claim among many fails alone.
const claim = z.string().describe(`One statement in English, of at most ${MAX_CLAIM_LENGTH} characters.`);
const cell = z.union([z.string(), z.number(), z.boolean(), z.null()]);
const row = z.array(cell);
const name = z.string().max(1000);

const tableOptions = {
  caption: z.string().optional().describe('What the table is about.'),
  kind: z.enum(TABLE_KINDS).optional().describe('Detected when left out.'),
};
export const readOptions = {
  ...tableOptions,
  sheet: id.optional().describe("Which of the file's sheets or tables: its name, caption or number."),
};

export const sentTable = z.union(
  [
    z.array(row).describe('Rows, with the header first.'),
    z.array(z.record(z.string(), cell)).describe('Records, one a row.'),
    z.strictObject({ name: name.optional(), header: row.optional(), rows: z.array(row), ...tableOptions }),
    z
      .strictObject({
        name: name.describe('Gives the format: .csv, .tsv, .xlsx, .html, .md, .json, .jsonl or .parquet.'),
        content: z.string(),
        encoding: z.enum(['utf8', 'base64']).optional().describe('The default is utf8.'),
        ...readOptions,
      })
      .describe("A file's content."),
  ],
  'It must be rows or records of plain values, {header, rows}, or a file as {name, content}',
);

export const sentDocument = z.union(
  [z.string(), z.strictObject({ text: z.string(), source: name.optional(), title: name.optional() })],
  'It must be a text, or {text, source, title}',
);

export type SentTable = z.infer<typeof sentTable>;
export type SentDocument = z.infer<typeof sentDocument>;

/** The requests, given the ways in which a table and a document may be sent. */
export function requestSchemas<T, D>(table: z.ZodType<T>, document: z.ZodType<D>) {
  const documents = z.array(document).min(1).optional();
  const evidence = {
    table: table.optional(),
    documents,
    commonsense: z.boolean().optional().describe('Lets the model use its memory. The default with no evidence.'),
  };
  const listed = z.union([claim, z.strictObject({ id: id.optional(), claim })], 'It must be a text, or {id, claim}');
  return {
    one: z.strictObject({
      id: id.optional(),
      claim,
      ...evidence,
      excerpt: z.boolean().optional().describe('Adds the part of the table that holds the evidence.'),
    }),
    many: z.strictObject({ claims: z.array(listed).min(1).max(MOST_CLAIMS), ...evidence }),
    text: z.strictObject({
      text: z.string().max(LONGEST_TEXT).describe('With no tables or documents, it is checked against its own tables.'),
      format: z.enum(['markdown', 'text']).optional().describe('The default is markdown.'),
      tables: z.array(table).min(1).max(MOST_TABLES).optional(),
      documents,
    }),
  };
}

type Schemas<T, D> = ReturnType<typeof requestSchemas<T, D>>;
export type Requests<T, D> = { [Name in keyof Schemas<T, D>]: z.infer<Schemas<T, D>[Name]> };

export function parseRequest<Value>(schema: z.ZodType<Value>, body: string): Value {
  let json: unknown;
  try {
    json = JSON.parse(body);
  } catch {
    throw new InputError('The body is not valid JSON.');
  }
  const parsed = schema.safeParse(json);
  if (parsed.success) return parsed.data;
  const [{ path, message }] = parsed.error.issues;
  throw new InputError(`${path.length ? `"${path.join('.')}"` : 'The body'}: ${message}.`);
}
