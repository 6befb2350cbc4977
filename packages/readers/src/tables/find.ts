import type { Table } from '@adduce/tables';
import { InputError } from '@adduce/verdict';
import { checkCellCount } from '../rows.js';
import { HTML, MARKDOWN, refusal } from './formats.js';
import { sheetTable } from './sheet.js';

/** A table of a text, or why it can't be read, with the lines that it takes up (from 1). */
export type FoundTable = { firstLine: number; lastLine: number } & ({ table: Table } | { error: string });

/** Every table of an HTML or Markdown text, in order. One that is refused does not stop the others. */
export async function findTables(text: string, language: 'html' | 'markdown'): Promise<FoundTable[]> {
  const format = language === 'html' ? HTML : MARKDOWN;
  if (Buffer.byteLength(text) > format.maxBytes) {
    throw new InputError(`The text is over the limit of ${format.maxBytes / 1e6} MB for ${format.name}.`);
  }
  const { pageTables } = await import('./html.js');
  const markdown = language === 'markdown' ? await import('../documents/markdown.js') : undefined;
  const source = text.replace(/^\ufeff/, '');
  // Spans let a short text hold many large tables, so the limit is for them all.
  let cells = 0;
  try {
    return pageTables(markdown ? markdown.markdownHtml(source) : source, Boolean(markdown)).map(
      ({ firstLine, lastLine, read }) => {
        try {
          checkCellCount(cells);
          const table = sheetTable(read(), {});
          cells += table.rows.length * table.header.length;
          return { firstLine, lastLine, table };
        } catch (cause) {
          return { firstLine, lastLine, error: refusal(cause, format).message };
        }
      },
    );
  } catch (cause) {
    throw refusal(cause, format);
  }
}
