import { MAX_LINE_LENGTH, readLines } from '@adduce/files';
import { InputError, type Passage } from '@adduce/verdict';
import { recordPassage, TEXT_FIELDS } from './record.js';

interface Header {
  names: string[];
  delimiter: string;
  text: number;
  title: number;
}

/** Streams DPR's passage file. It splits the rows itself, because csv-parse is several times too slow for Wikipedia. */
export async function* readTsv(path: string): AsyncGenerator<Passage> {
  let header: Header | undefined;
  /** The start of a row whose quoted cell runs on. */
  let open = '';
  let line = 0;
  const refuse = (cause: string) => new InputError(`${path}: Line ${line} ${cause}.`);
  const unclosed = () => refuse('opens a quote (") that is not closed');

  for await (const { first, lines } of readLines(path)) {
    for (const [index, text] of lines.entries()) {
      if (!open) line = first + index;
      if (!open && text.trim() === '') continue;
      if (!header) {
        header = headerOf(text);
        if (!header) throw refuse('is not a header with a column named "text"');
        continue;
      }
      const row = open + text;
      // Only an odd number of quotes can close a cell.
      const cells = open && text.split('"').length % 2 === 1 ? undefined : cellsOf(row, header.delimiter);
      if (!cells && (row.length > MAX_LINE_LENGTH || (open && text.split('"').length % 2 === 0))) throw unclosed();
      open = cells ? '' : `${row}\n`;
      if (!cells) continue;
      if (cells.slice(header.names.length).some(Boolean)) throw refuse('has more cells than the header');
      if (cells.length <= header.text) throw refuse('has no cell under "text"');
      // Parts that were joined into one file repeat the header.
      if (cells[header.text] === header.names[header.text]) continue;
      const passage = recordPassage(cells[header.text], cells[header.title] ?? '', path, line);
      if (passage) yield passage;
    }
  }
  if (open) throw unclosed();
}

function headerOf(line: string): Header | undefined {
  const delimiter = /[\t;|,]/.exec(line.includes('\t') ? '\t' : line)?.[0] ?? '\t';
  const names = cellsOf(line, delimiter) ?? [];
  const keys = names.map((name) => name.toLowerCase());
  const text = keys.findIndex((key) => TEXT_FIELDS.includes(key));
  return text < 0 ? undefined : { names, delimiter, text, title: keys.indexOf('title') };
}

/** A row's cells, or nothing if it ends inside a quoted one. */
function cellsOf(row: string, delimiter: string): string[] | undefined {
  const cells: string[] = [];
  for (let start = 0; start <= row.length; ) {
    while (row[start] === ' ') start++;
    const isQuoted = row[start] === '"';
    const close = isQuoted ? closingQuote(row, start) : start;
    if (close < 0) return undefined;
    const next = row.indexOf(delimiter, close);
    const end = next < 0 ? row.length : next;
    const cell = row.slice(start, end).trim();
    const isWhole = isQuoted && start + cell.length - 1 === close;
    // `"Big" Joe` is a cell as typed, but a quote that closes in another cell or line was left open.
    if (isQuoted && !isWhole && (cell.includes(delimiter) || cell.includes('\n'))) return undefined;
    cells.push(isWhole ? cell.slice(1, -1).replaceAll('""', '"') : cell);
    start = end + 1;
  }
  return cells;
}

function closingQuote(row: string, opening: number): number {
  let at = row.indexOf('"', opening + 1);
  while (at >= 0 && row[at + 1] === '"') at = row.indexOf('"', at + 2);
  return at;
}
