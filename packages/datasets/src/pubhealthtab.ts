import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readJsonLines } from '@adduce/files';
import { createTable, type Table } from '@adduce/tables';
import { InputError, VERDICTS, type Verdict } from '@adduce/verdict';
import type { Benchmark, Statement } from './dataset.js';
import { missingError } from './files.js';
import { parseWebTable } from './web-table.js';

interface Source {
  website_title?: string | null;
  caption?: string | null;
  html_code?: string;
  header_horizontal?: string[];
  rows: string[][];
}

const STEMS: Record<string, string> = { train: 'trainset', dev: 'evalset', test: 'testset' };

const LABELS = new Map<unknown, Verdict>([
  ['SUPPORTS', 'supported'],
  ['REFUTES', 'refuted'],
  ['NOT ENOUGH INFO', 'unknown'],
]);

export const pubhealthtab: Benchmark = {
  labels: VERDICTS,
  splits: Object.keys(STEMS),
  async statements(folder, split) {
    const path = join(folder, 'data', `pubhealthtab_${STEMS[split]}.jsonl`);
    if (!existsSync(path)) throw missingError(path);
    const loaders = new Map<string, Statement['loadTable']>();
    const statements: Statement[] = [];
    for await (const { line, fields } of readJsonLines(path)) {
      const refusal = (fault: string) => new InputError(`${path}: Line ${line} ${fault}.`);
      const claim = fields.get('claim');
      const label = LABELS.get(fields.get('label'));
      const source = fields.get('table') as Source | undefined;
      if (!label) throw refusal(`has the label "${fields.get('label')}", not ${[...LABELS.keys()].join(', ')}`);
      if (typeof claim !== 'string') throw refusal('has no text named claim');
      if (!source?.rows) throw refusal('has no table');
      // Tables have no ids: each record holds a copy of its own.
      const key = JSON.stringify(source);
      const loadTable = loaders.get(key) ?? (() => buildTable(source));
      loaders.set(key, loadTable);
      statements.push({
        id: String(fields.get('_id') ?? line),
        claim: claim.replace(/\s+/g, ' ').trim(),
        label,
        loadTable,
      });
    }
    return statements;
  },
};

/** The HTML comes first, because upstream's `rows` lose spans and row headers, and may turn "–4%" into "a4%". */
function buildTable(source: Source): Table {
  const { titles, header, rows } = parseWebTable(source.html_code ?? '') ?? {
    titles: [],
    header: source.header_horizontal,
    rows: source.rows,
  };
  // Most tables have no caption, and only the page's title says what they are about.
  const notes = [source.website_title, source.caption, ...titles].map((note) => note?.trim().replace(/\.$/, ''));
  return createTable({ header, rows, caption: [...new Set(notes)].filter(Boolean).join('. ') });
}
