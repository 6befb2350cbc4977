import { join } from 'node:path';
import { createTable, type Table } from '@adduce/tables';
import type { Benchmark, Statement } from './dataset.js';
import { readDataFile } from './files.js';

type Examples = Record<string, [claims: string[], labels: number[], caption: string]>;

/** Parts of the test split, each a list of its tables. */
const TEST_PARTS = ['simple', 'complex', 'small'];

export const tabfact: Benchmark = {
  labels: ['supported', 'refuted'],
  splits: ['train', 'dev', 'test', ...TEST_PARTS],
  async statements(folder, split) {
    const isPart = TEST_PARTS.includes(split);
    const stem = isPart ? 'test' : split === 'dev' ? 'val' : split;
    const part = isPart
      ? await readDataFile(join(folder, 'data', `${split}_test_id.json`), (text) => new Set<string>(JSON.parse(text)))
      : undefined;
    return readDataFile(join(folder, 'tokenized_data', `${stem}_examples.json`), (text) =>
      Object.entries(JSON.parse(text) as Examples)
        .filter(([tableId]) => part?.has(tableId) ?? true)
        .flatMap(([tableId, [claims, labels, caption]]) => {
          const loadTable = () =>
            readDataFile(join(folder, 'data', 'all_csv', tableId), (cells) => parseTable(cells, caption));
          return claims.map(
            (claim, index): Statement => ({
              id: `${tableId}#${index}`,
              claim,
              label: labels[index] === 1 ? 'supported' : 'refuted',
              loadTable,
            }),
          );
        }),
    );
  },
};

/** Cells are separated by `#` and never quoted. */
function parseTable(text: string, caption: string): Table {
  const [header, ...rows] = text
    .split(/\r?\n/)
    .filter((line) => line !== '')
    .map((line) => line.split('#'));
  return createTable({ header, rows, caption: caption === 'none' ? undefined : caption });
}
