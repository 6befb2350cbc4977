import { join } from 'node:path';
import { createTable, type Table } from '@adduce/tables';
import { VERDICTS, type Verdict } from '@adduce/verdict';
import { parse } from 'csv-parse/sync';
import { getNodeValue, type ParseError, parseTree } from 'jsonc-parser';
import type { Benchmark, Statement } from './dataset.js';
import { readDataFile } from './files.js';

const LABELS = new Map<string, Verdict>([
  ['E', 'supported'],
  ['C', 'refuted'],
  ['N', 'unknown'],
]);

const TEST_PARTS = ['alpha1', 'alpha2', 'alpha3'];

export const infotabs: Benchmark = {
  labels: VERDICTS,
  splits: ['train', 'dev', 'test', ...TEST_PARTS],
  async statements(folder, split) {
    const loaders = new Map<string, Statement['loadTable']>();
    const loaderFor = (tableId: string) => {
      const loader =
        loaders.get(tableId) ??
        (() => readDataFile(join(folder, 'data', 'tables', 'json', `${tableId}.json`), parseInfobox));
      loaders.set(tableId, loader);
      return loader;
    };
    const readPart = (part: string) => {
      const stem = TEST_PARTS.includes(part) ? `test_${part}` : part;
      return readDataFile(join(folder, 'data', 'maindata', `infotabs_${stem}.tsv`), (text) =>
        parse<Record<'table_id' | 'hypothesis' | 'label', string>>(text, {
          delimiter: '\t',
          columns: true,
          relax_quotes: true,
          skip_empty_lines: true,
        }).map((record, index): Statement => {
          const label = LABELS.get(record.label);
          if (!label) throw new Error(`row ${index + 2} has the label "${record.label}", not E, C or N`);
          return {
            id: `${record.table_id}#${part}-${index}`,
            claim: record.hypothesis.replace(/\s+/g, ' ').trim(),
            label,
            loadTable: loaderFor(record.table_id),
          };
        }),
      );
    };
    const parts = [];
    for (const part of split === 'test' ? TEST_PARTS : [split]) parts.push(await readPart(part));
    return parts.flat();
  },
};

/** Walks the syntax tree, because `JSON.parse` keeps only the last of a repeated key, and reorders numeric ones. */
function parseInfobox(text: string): Table {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors);
  if (errors.length > 0 || root?.type !== 'object') throw new Error('it is not a JSON object');
  const rows = (root.children ?? []).map((property) => {
    const [key, values] = (property.children ?? []).map(getNodeValue) as [string, string[]];
    const items = values.map((value) => value.trim()).filter(Boolean);
    return [key.trim(), items.join(', ')].map(unescapeHtml);
  });
  const title = rows.find(([key]) => key === 'title');
  return createTable({
    header: ['', ''],
    rows: rows.filter((row) => row !== title),
    caption: title?.[1],
    kind: 'entity',
  });
}

/** A few tables keep these escapes from the pages that they were taken from. */
function unescapeHtml(text: string): string {
  return text.replaceAll('&lt;', '<').replaceAll('&gt;', '>').replaceAll('&amp;', '&');
}
