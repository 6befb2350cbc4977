import { InputError, VERDICTS, type Verdict } from '@adduce/verdict';
import { atLine, type Entry, noTableError, readEntries } from './claims.js';
import type { Statement, TextExample } from './dataset.js';

/** Reads a file of labelled claims about tables. */
export async function labelledStatements(path: string): Promise<Statement[]> {
  const statements: Statement[] = [];
  const loaders = new Map<string, Statement['loadTable']>();
  for await (const { id, line, claim, label, source } of labelledEntries(path)) {
    if (!source) throw located(path, line, noTableError());
    const loadTable =
      loaders.get(source.key) ??
      (() =>
        source
          .load()
          .catch((error) => Promise.reject(error instanceof InputError ? located(path, line, error) : error)));
    loaders.set(source.key, loadTable);
    statements.push({ id: String(id), claim, label, loadTable });
  }
  return statements;
}

/** Reads a file of labelled claims, each with a context or with no evidence. */
export async function labelledTexts(path: string): Promise<TextExample[]> {
  const examples: TextExample[] = [];
  for await (const { id, line, claim, label, source, context, emptyField } of labelledEntries(path)) {
    if (source) throw located(path, line, new InputError('The claim has a table, but this model reads only text.'));
    if (!context && emptyField === 'context') throw located(path, line, new InputError('The context is blank.'));
    examples.push({ id: String(id), claim, label, ...(context && { context }) });
  }
  return examples;
}

/** A bad line stops the reading: a model should not train on part of a file. */
async function* labelledEntries(path: string): AsyncGenerator<Entry & { label: Verdict }> {
  for await (const entry of readEntries(path)) {
    if ('error' in entry) throw new InputError(`${path}: ${entry.error}`);
    const label = VERDICTS.find((verdict) => verdict === String(entry.label).trim().toLowerCase());
    if (!label) {
      const found = entry.label === undefined ? 'missing' : JSON.stringify(entry.label);
      const error = new InputError(`The label is ${found}, but must be supported, refuted or unknown.`);
      throw located(path, entry.line, error);
    }
    yield { ...entry, label };
  }
}

function located(path: string, line: number, error: InputError): InputError {
  return new InputError(`${path}: ${atLine(line, error)}`);
}
