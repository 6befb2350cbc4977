import { readLines } from '@adduce/files';
import { InputError } from '@adduce/verdict';
import { parse } from 'csv-parse/sync';
import type { Triple } from './build.js';

const DELIMITERS = ['\t', ';', '|', ','];
const HEADINGS = [
  /^(?:from|head|subject|source|start)$/i,
  /^(?:relation(?:ship)?|predicate|label)$/i,
  /^(?:to|tail|object|target|end)$/i,
  /^weight$/i,
];
const SKIPPED = /^(?:[-\s,;|"]*$|\s*#|```)/;

/**
 * Streams a file with one edge a line: from, relation, to, and optionally a weight. The first line that splits in three
 * settles the separator. If it is a header, it may order the columns otherwise, and have titles above it.
 */
export async function* readTriples(path: string): AsyncGenerator<Triple> {
  const refuse = (line: number, cause = 'it needs a start, a relation, an end, and at most a weight') =>
    new InputError(`Line ${line} of ${path} is not a triple: ${cause}.`);
  let delimiter: string | undefined;
  let header: { line: string; columns: number[] } | undefined;
  let title: number | undefined;
  let count = 0;

  for await (const { first, lines } of readLines(path)) {
    for (const [index, line] of lines.entries()) {
      if (SKIPPED.test(line) || line === header?.line) continue;
      if (!delimiter) {
        delimiter = DELIMITERS.find((each) => cellsOf(line, each).filter(Boolean).length >= 3);
        const columns = HEADINGS.map((heading) =>
          cellsOf(line, delimiter ?? ',').findIndex((cell) => heading.test(cell)),
        );
        if (!columns.slice(0, 3).includes(-1)) header = { line, columns };
        if (!delimiter) title ??= first + index;
        if (!delimiter || header) continue;
        if (title) throw refuse(title);
        const isHeading = (cell: string) => !cell || HEADINGS.some((heading) => heading.test(cell));
        if (cellsOf(line, delimiter).every(isHeading)) {
          throw refuse(first + index, 'it is a header that lacks the start, the relation or the end');
        }
      }
      const cells = cellsOf(line, delimiter);
      const [from, relation, to, weight, ...others] = header?.columns.map((column) => cells[column]) ?? cells;
      if (!from || !relation || !to || others.some(Boolean)) throw refuse(first + index);
      const value = weight ? Number(weight.replace(/,(?!\d{3}$)/, '.')) : 1;
      if (!Number.isFinite(value)) throw refuse(first + index, `its weight, ${weight}, is not a plain number`);
      count++;
      yield { from, relation, to, weight: value };
    }
  }
  if (!count) throw title && !header ? refuse(title) : new InputError(`${path} has no triples.`);
}

function cellsOf(line: string, delimiter: string): string[] {
  if (!line.includes('"')) return line.split(delimiter).map((cell) => cell.trim());
  const options = { delimiter, bom: true, trim: true, relax_quotes: true, skip_records_with_error: true };
  return parse(line, options)[0] ?? [];
}
