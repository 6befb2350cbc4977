import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { createTable, mergeHeaders, type Table } from '@adduce/tables';
import type { Verdict } from '@adduce/verdict';
import { XMLParser } from 'fast-xml-parser';
import type { Benchmark, Statement } from './dataset.js';
import { dataError, readDataFile } from './files.js';

/** Spans count from 0 and include both ends. */
type XmlCell = Record<'row-start' | 'row-end' | 'col-start' | 'col-end' | 'text', string>;

interface XmlTable {
  id: string;
  caption?: { text?: string }[];
  legend?: { text?: string }[];
  row?: { cell?: XmlCell[] }[];
  statements?: { statement?: { id: string; text: string; type: string }[] }[];
}

interface Cell {
  text: string;
  top: number;
  bottom: number;
  left: number;
  right: number;
}

const FOLDERS: Record<string, string> = {
  train: 'xml/train_man/v1.3.2/output',
  dev: 'xml/dev/v1.1/output',
  test: 'xml/test_b',
};

/** The set is scored two-way, so its `unknown` statements are left out. */
const LABELS = new Map<string, Verdict>([
  ['entailed', 'supported'],
  ['refuted', 'refuted'],
]);

export const semtabfacts: Benchmark = {
  labels: [...LABELS.values()],
  splits: Object.keys(FOLDERS),
  async statements(folder, split) {
    const splitFolder = join(folder, FOLDERS[split]);
    const names = await readdir(splitFolder).catch((cause) => Promise.reject(dataError(splitFolder, cause)));
    const files = [];
    for (const name of names.filter((name) => name.endsWith('.xml')).sort()) {
      files.push(await readDataFile(join(splitFolder, name), (xml) => parseStatements(xml, name)));
    }
    return files.flat();
  },
};

function parseStatements(xml: string, fileName: string): Statement[] {
  const parser = new XMLParser({
    ignoreAttributes: false,
    attributeNamePrefix: '',
    htmlEntities: true,
    isArray: (_name, _path, _isLeaf, isAttribute) => !isAttribute,
  });
  const tables: XmlTable[] = parser.parse(xml, true).document?.[0].table ?? [];
  return tables.flatMap((table) => {
    const loadTable = () => buildTable(table);
    return (table.statements?.[0].statement ?? []).flatMap(({ id, text, type }) => {
      const label = LABELS.get(type);
      const claim = text.replace(/\s+/g, ' ').trim();
      return label ? [{ id: `${fileName}#${table.id}#${id}`, claim, label, loadTable }] : [];
    });
  });
}

function buildTable(table: XmlTable): Table {
  const cells = (table.row ?? [])
    .flatMap((row) => row.cell ?? [])
    .map(
      (cell): Cell => ({
        text: cell.text ?? '',
        top: Number(cell['row-start']),
        bottom: Number(cell['row-end']),
        left: Number(cell['col-start']),
        right: Number(cell['col-end']),
      }),
    );
  const grid = fillSpans(cells);
  const depth = Math.min(headerDepth(cells), grid.length - 1);
  // A legend explains the table's abbreviations and marks, so it is evidence too.
  const notes = [...(table.caption ?? []), ...(table.legend ?? [])].map((note) => note.text ?? '');
  return createTable({ header: mergeHeaders(grid.slice(0, depth)), rows: grid.slice(depth), caption: notes.join(' ') });
}

/** Repeats a spanning cell's text in every place that it covers. */
function fillSpans(cells: Cell[]): string[][] {
  const height = cells.reduce((most, cell) => Math.max(most, cell.bottom + 1), 0);
  const width = cells.reduce((most, cell) => Math.max(most, cell.right + 1), 0);
  const grid = Array.from({ length: height }, () => new Array<string>(width).fill(''));
  for (const { text, top, bottom, left, right } of cells) {
    for (let row = top; row <= bottom; row++) grid[row].fill(text, left, right + 1);
  }
  return grid;
}

/** Headers are unmarked. They reach as far down as their cells do, and a group heading has a row of parts below it. */
function headerDepth(cells: Cell[]): number {
  const isSplitBelow = (group: Cell) =>
    cells.some((cell) => cell.top === group.bottom + 1 && cell.left > group.left && cell.left <= group.right);
  let depth = 1;
  for (const cell of cells) {
    if (cell.top < depth) depth = Math.max(depth, cell.bottom + (cell.text.trim() && isSplitBelow(cell) ? 2 : 1));
  }
  return depth;
}
