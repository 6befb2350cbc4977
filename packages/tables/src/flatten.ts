import { hasRowLabels, type Selection, selectAll, shorten, showsHeader } from './selection.js';
import type { Table } from './table.js';

/** `grid`: the header, then the rows in table order. `labelled`: each cell after its header, in the selection's order. */
export type FlatStyle = 'grid' | 'labelled';

export interface Span {
  start: number;
  end: number;
  role: 'caption' | 'header' | 'cell';
  row?: number;
  column?: number;
  /** The structure label, from 1: one for the caption, and one a column (for an entity table, one a row). */
  group: number;
}

export interface FlatTable {
  text: string;
  /** In text order. Separators lie outside them. */
  spans: Span[];
}

export interface FlattenOptions {
  selection?: Selection;
  style: FlatStyle;
}

/** A span's text, and the separator that precedes it unless it opens its line. */
interface Piece extends Omit<Span, 'start' | 'end' | 'group'> {
  text: string;
  separator: string;
}

/** Writes a table, or a selection of it, as one text, and says where each part went. */
export function flattenTable(table: Table, { selection = selectAll(table), style }: FlattenOptions): FlatTable {
  const spans: Span[] = [];
  const groups = new Map<number | string | undefined, number>();
  let text = '';
  for (const line of linesOf(table, selection, style)) {
    if (!line.some((piece) => piece.text)) continue;
    if (text) text += ' ';
    for (const [i, { text: content, separator, ...place }] of line.entries()) {
      if (i > 0) text += separator;
      if (!content) continue;
      const owner = place.role === 'caption' ? place.role : table.kind === 'entity' ? place.row : place.column;
      const group = groups.get(owner) ?? groups.size + 1;
      groups.set(owner, group);
      spans.push({ start: text.length, end: text.length + content.length, ...place, group });
      text += content;
    }
    if (!line.at(-1)?.text.endsWith('.')) text += '.';
  }
  return { text, spans };
}

function* linesOf(table: Table, { rows, columns: chosen, cut }: Selection, style: FlatStyle): Generator<Piece[]> {
  const columns = hasRowLabels(table) && !chosen.includes(0) ? [0, ...chosen] : chosen;

  const headers = columns.map(
    (column): Piece => ({
      role: 'header',
      column,
      text: showsHeader(table, column, style) ? shorten(table.header[column], cut?.header, cut) : '',
      separator: ' | ',
    }),
  );
  yield [{ role: 'caption', text: shorten(table.caption ?? '', cut?.caption, cut), separator: '' }];
  if (style === 'grid') yield headers;

  const order = [...rows.keys()];
  if (style === 'grid') order.sort((a, b) => rows[a] - rows[b]);
  for (const i of order) {
    const row = rows[i];
    const cells = columns.map((column): Piece => {
      const limit = hasRowLabels(table) && column === 0 ? cut?.header : cut?.cells[i];
      return { role: 'cell', row, column, text: shorten(table.rows[row][column], limit, cut), separator: ' | ' };
    });
    yield style === 'grid' ? cells : labelledLine(headers, cells, hasRowLabels(table));
  }
}

function labelledLine(headers: Piece[], cells: Piece[], opensWithLabel: boolean): Piece[] {
  const line: Piece[] = [];
  for (const [i, cell] of cells.entries()) {
    if (!cell.text) continue;
    const separator = opensWithLabel && line.at(-1)?.column === 0 ? ': ' : ', ';
    const text = opensWithLabel && i === 0 ? cell.text.replace(/(?<=\S) ?:$/, '') : cell.text;
    if (headers[i].text) line.push({ ...headers[i], separator }, { ...cell, separator: ' is ' });
    else line.push({ ...cell, text, separator });
  }
  return line;
}
