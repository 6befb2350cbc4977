import type { NamedTable } from '@adduce/check';
import { MAX_TABLE_CELLS, parseTable } from '@adduce/readers';
import { createTable } from '@adduce/tables';
import { InputError, type Passage } from '@adduce/verdict';
import { z } from 'zod';
import type { SentDocument, SentTable } from './requests.js';

export async function tableOf(sent: SentTable): Promise<NamedTable> {
  if ('content' in sent) {
    const { name, content, encoding, ...options } = sent;
    // Buffer.from skips what is not base64, which would give a verdict on other bytes than were meant.
    if (encoding === 'base64' && !z.base64().safeParse(content.replace(/\s/g, '')).success)
      throw new InputError(`The content of "${name}" is not base64.`);
    return { name, table: await parseTable(Buffer.from(content, encoding), name, options) };
  }
  // Short rows are padded, so a small request can describe a huge table.
  const rows = Array.isArray(sent) ? sent : [sent.header ?? [], ...sent.rows];
  const columns = new Set<string>();
  for (const row of rows) for (const key of Object.keys(row)) columns.add(key);
  checkCells(rows.length * columns.size);
  return { name: Array.isArray(sent) ? undefined : sent.name, table: createTable(sent) };
}

export function checkCells(cells: number): void {
  if (cells > MAX_TABLE_CELLS)
    throw new InputError(`A request's tables are limited to ${MAX_TABLE_CELLS.toLocaleString('en')} cells.`);
}

/** A passage for each paragraph. */
export function passagesOf(documents: SentDocument[]): Passage[] {
  return documents.flatMap((document, at) => {
    const { text, source = `document ${at + 1}`, title } = typeof document === 'string' ? { text: document } : document;
    const passages: Passage[] = [];
    let open: Passage | undefined;
    for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
      if (!line.trim()) open = undefined;
      else if (open) open.text += `\n${line}`;
      else {
        open = { text: line, source, title, line: index + 1 };
        passages.push(open);
      }
    }
    if (!passages.length) throw new InputError(`The text of "${source}" is blank.`);
    return passages;
  });
}
