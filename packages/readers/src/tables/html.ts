import type { Table } from '@adduce/tables';
import { InputError } from '@adduce/verdict';
import { parseShallow } from '../documents/html.js';
import { cellsOf } from '../documents/html-table.js';
import {
  attribute,
  childrenOf,
  contains,
  type Element,
  flatText,
  NOT_TEXT,
  type Node,
} from '../documents/html-text.js';
import type { ReadOptions } from '../table.js';
import { choose } from './choose.js';
import { htmlSheet, rowGroups } from './html-sheet.js';
import { type Sheet, sheetTable } from './sheet.js';

interface PageTable {
  /** Its caption. */
  name: string;
  firstLine: number;
  lastLine: number;
  read(): Sheet;
}

/** A paragraph that names the table below it: `Table 2. Fees.`, or a few words with no full stop. */
const LABEL = /^(?:table\s*[\d:].{0,200}|.{0,80}[^.!?])$/i;

export function htmlTable(html: string, options: ReadOptions, isMarkdown = false): Table {
  const tables = pageTables(html, isMarkdown);
  if (isMarkdown && tables.length === 0) {
    throw new InputError(
      'There is no table; one needs a header, a line such as |---|---| with as many cells, and rows.',
    );
  }
  return sheetTable(choose(tables, options.sheet, 'table').read(), options);
}

/** The tables that hold data, in order. One with no caption takes the heading and the label above it. */
export function pageTables(html: string, isMarkdown: boolean): PageTable[] {
  const tables: PageTable[] = [];
  let heading = '';
  let label = '';

  function add(table: Element, figureCaption?: Element): void {
    const own = childrenOf(table, /^caption$/)[0] ?? figureCaption;
    const name = (own && flatText(own)) || [heading, label].filter(Boolean).join(': ');
    const { startLine = 1, endLine = startLine } = table.sourceCodeLocation ?? {};
    // Markdown needs a header row even for a list of properties, so having one says nothing.
    const trustsMarks = !isMarkdown || contains(table, /^th$/);
    tables.push({
      name,
      firstLine: startLine,
      lastLine: endLine,
      read: () => ({ ...htmlSheet(table, trustsMarks), caption: name }),
    });
  }

  function visit(node: Node, figureCaption?: Element): void {
    if (!('tagName' in node) || NOT_TEXT.test(node.tagName)) return;
    if (node.tagName === 'table' && holdsData(node)) {
      add(node, figureCaption);
      label = '';
    } else if (/^h[1-6]$/.test(node.tagName)) [heading, label] = [flatText(node), ''];
    else if (/^(?:p|[uod]l)$/.test(node.tagName))
      label = (node.tagName === 'p' && LABEL.exec(flatText(node))?.[0]) || '';
    const caption = node.tagName === 'figure' ? childrenOf(node, /^figcaption$/)[0] : figureCaption;
    for (const child of node.childNodes) visit(child, caption);
  }

  for (const node of parseShallow(html)) visit(node);
  return tables;
}

/** Old pages and emails also use tables to lay out their parts. */
function holdsData(table: Element): boolean {
  const rows = rowGroups(table).flat();
  if (rows.length < 2 || /^(?:presentation|none)$/.test(attribute(table, 'role') ?? '')) return false;
  return (
    !contains(table, /^(?:table|h[12])$/) || rows.some((row) => cellsOf(row).some((cell) => cell.tagName === 'th'))
  );
}
