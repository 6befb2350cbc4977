import { checkText, type NamedTable } from '@adduce/check';
import type { Table } from '@adduce/tables';
import { checkClaim, createVerifier, InputError, type Passage, type Result } from '@adduce/verdict';
import { openSources } from '../check-input.js';
import { jsonLine } from '../json.js';
import { excerptOf } from './excerpt.js';
import type { Models } from './models.js';
import type { Requests } from './requests.js';
import type { Responses } from './responses.js';
import { checkCells } from './sent-evidence.js';

type Warn = (line: string) => void;

/** How a request's tables and documents are read. Only these can reach a file. */
export interface Readers<T, D> {
  table(sent: T): Promise<NamedTable>;
  documents(sent: D[], warn: Warn): Passage[] | Promise<Passage[]>;
}

/** What both servers offer. A `signal` says that the caller has left. */
export function createOperations<T, D>({ onTables, onText }: Models, read: Readers<T, D>) {
  async function open(request: Omit<Requests<T, D>['many'], 'claims'>, warn: Warn, signal?: AbortSignal) {
    const { documents, commonsense } = request;
    if (request.table && (documents || commonsense))
      throw new InputError('"table" cannot be used with "documents" or "commonsense".');
    const table: Table | undefined = request.table ? (await read.table(request.table)).table : undefined;
    const sources = { passages: documents && (await read.documents(documents, warn)), commonsense };
    const against = <Source>(source: Source, claims: string[]) => claims.map((claim) => ({ claim, source }));
    const verify = (claims: string[]) =>
      table ? onTables(against(table, claims), signal) : onText(against(sources, claims), signal);
    return { table, verify };
  }

  async function one(request: Requests<T, D>['one'], signal?: AbortSignal): Promise<Responses['one']> {
    checkClaim(request.claim);
    const { table, verify } = await open(request, () => {}, signal);
    const [result] = await verify([request.claim]);
    return asJson(
      { ...result, id: request.id },
      { excerpt: request.excerpt && table ? excerptOf(table, result) : undefined },
    );
  }

  async function many(request: Requests<T, D>['many'], signal?: AbortSignal): Promise<Responses['many']> {
    const warnings: string[] = [];
    const { verify } = await open(request, (line) => warnings.push(line), signal);
    const lines = request.claims.map((each, at) => {
      const { id = at + 1, claim } = typeof each === 'string' ? { claim: each } : each;
      return { id, claim, error: faultOf(claim) };
    });
    const good = await verify(lines.filter(({ error }) => !error).map(({ claim }) => claim));
    const results = lines.map(({ id, error }) => (error ? { id, error } : asJson({ ...(good.shift() as Result), id })));
    return { results, warnings };
  }

  async function text(request: Requests<T, D>['text'], signal?: AbortSignal): Promise<Responses['text']> {
    const warnings: string[] = [];
    const warn = (line: string) => warnings.push(line);
    const documents = request.documents && (await read.documents(request.documents, warn));
    const sentences = await checkText(request.text, {
      tables: request.tables || documents ? await readTables(request.tables) : await ownTables(request.text, warn),
      documents,
      format: request.format,
      tableVerifier: createVerifier((items) => onTables(items, signal)),
      documentVerifier: createVerifier((items) => onText(items, signal)),
    });
    if (!sentences.length) throw new InputError('The text has no sentences to check.');
    const results = sentences.map((sentence) => {
      const { line, reading = null, source = null, exempt = null } = sentence;
      return asJson(sentence, { line, reading, source, exempt });
    });
    return { results, warnings };
  }

  async function readTables(sent: T[] = []): Promise<NamedTable[]> {
    const tables: NamedTable[] = [];
    for (const each of sent) {
      tables.push(await read.table(each));
      checkCells(tables.reduce((cells, { table }) => cells + table.rows.length * table.header.length, 0));
    }
    return tables;
  }

  return { one, many, text };
}

/** By way of the command line's own JSON, so that the two can't differ. */
const asJson = (result: Result, more?: object) => JSON.parse(jsonLine(result, more));

function faultOf(claim: string): string | undefined {
  try {
    checkClaim(claim);
  } catch (error) {
    return (error as InputError).message;
  }
}

async function ownTables(text: string, warn: Warn) {
  const { tables } = await openSources('text', text, {}, warn).catch((error) => {
    if (!(error instanceof InputError)) throw error;
    throw new InputError('The text has no tables that can be read; send "tables" or "documents".');
  });
  return tables;
}
