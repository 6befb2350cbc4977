import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { type Cell, createTable, mergeHeaders, type Table } from '@adduce/tables';
import type { Verdict } from '@adduce/verdict';
import { XMLParser } from 'fast-xml-parser';
import type { Benchmark, Statement } from './dataset.js';
import { dataError, readDataFile } from './files.js';
import { fillSpans, type SpanningCell } from './spans.js';

type XmlEvidence = Record<'statement_id' | 'version' | 'type', string>;

/** Spans count from 0 and include both ends. */
type XmlCell = Record<'row-start' | 'row-end' | 'col-start' | 'col-end' | 'text', string> & {
  evidence?: XmlEvidence[];
};

interface XmlTable {
  id: string;
  caption?: { text?: string }[];
  legend?: { text?: string }[];
  row?: { cell?: XmlCell[] }[];
  statements?: { statement?: { id: string; text: string; type: string }[] }[];
}

interface Layout {
  cells: (SpanningCell & { evidence: XmlEvidence[] })[];
  grid: string[][];
  /** How many rows of the grid are header. */
  depth: number;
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
    const layout = layoutOf(table);
    const loadTable = () => buildTable(table, layout);
    return (table.statements?.[0].statement ?? []).flatMap(({ id, text, type }) => {
      const label = LABELS.get(type);
      const claim = text.replace(/\s+/g, ' ').trim();
      if (!label) return [];
      const gold = goldCells(layout, id);
      return [{ id: `${fileName}#${table.id}#${id}`, claim, label, loadTable, ...(gold.length > 0 && { gold }) }];
    });
  });
}

function layoutOf(table: XmlTable): Layout {
  const cells = (table.row ?? [])
    .flatMap((row) => row.cell ?? [])
    .map((cell) => ({
      text: cell.text ?? '',
      top: Number(cell['row-start']),
      bottom: Number(cell['row-end']),
      left: Number(cell['col-start']),
      right: Number(cell['col-end']),
      // The test split has the tags, but blank.
      evidence: (cell.evidence ?? []).filter(({ type }) => type),
    }));
  const grid = fillSpans(cells);
  return { cells, grid, depth: Math.min(headerDepth(cells), grid.length - 1) };
}

function buildTable(table: XmlTable, { grid, depth }: Layout): Table {
  // A legend explains the table's abbreviations and marks, so it is evidence too.
  const notes = [...(table.caption ?? []), ...(table.legend ?? [])].map((note) => note.text ?? '');
  return createTable({ header: mergeHeaders(grid.slice(0, depth)), rows: grid.slice(depth), caption: notes.join(' ') });
}

/** A statement's relevant data cells, by version. A spanning cell counts wherever its text is repeated. */
function goldCells({ cells, depth }: Layout, statement: string): Cell[][] {
  const versions = new Map<number, Cell[]>();
  for (const { top, bottom, left, right, evidence } of cells) {
    for (const { version, type } of evidence.filter((tag) => tag.statement_id === statement)) {
      const relevant = versions.get(Number(version)) ?? [];
      versions.set(Number(version), relevant);
      if (type !== 'relevant') continue;
      for (let row = Math.max(top, depth); row <= bottom; row++) {
        for (let column = left; column <= right; column++) relevant.push({ row: row - depth, column });
      }
    }
  }
  return [...versions]
    .sort(([a], [b]) => a - b)
    .map(([, relevant]) => relevant.sort((a, b) => a.row - b.row || a.column - b.column));
}

/** Headers are unmarked. They reach as far down as their cells do, and a group heading has a row of parts below it. */
function headerDepth(cells: SpanningCell[]): number {
  const isSplitBelow = (group: SpanningCell) =>
    cells.some((cell) => cell.top === group.bottom + 1 && cell.left > group.left && cell.left <= group.right);
  let depth = 1;
  for (const cell of cells) {
    if (cell.top < depth) depth = Math.max(depth, cell.bottom + (cell.text.trim() && isSplitBelow(cell) ? 2 : 1));
  }
  return depth;
}
