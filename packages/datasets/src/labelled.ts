import { InputError, VERDICTS } from '@adduce/verdict';
import { atLine, noTableError, readEntries } from './claims.js';
import type { Statement } from './dataset.js';

/** Reads a claims file with a `label` on every line. A bad line stops it: a model should not train on part of a file. */
export async function labelledStatements(path: string): Promise<Statement[]> {
  const statements: Statement[] = [];
  const loaders = new Map<string, Statement['loadTable']>();
  for await (const entry of readEntries(path)) {
    if ('error' in entry) throw new InputError(`${path}: ${entry.error}`);
    const { id, line, claim, source } = entry;
    const located = (error: InputError) => new InputError(`${path}: ${atLine(line, error)}`);
    const label = VERDICTS.find((verdict) => verdict === String(entry.label).trim().toLowerCase());
    if (!label) {
      const found = entry.label === undefined ? 'missing' : JSON.stringify(entry.label);
      throw located(new InputError(`The label is ${found}, but must be supported, refuted or unknown.`));
    }
    if (!source) throw located(noTableError());
    const loadTable =
      loaders.get(source.key) ??
      (() => source.load().catch((error) => Promise.reject(error instanceof InputError ? located(error) : error)));
    loaders.set(source.key, loadTable);
    statements.push({ id: String(id), claim, label, loadTable });
  }
  return statements;
}
