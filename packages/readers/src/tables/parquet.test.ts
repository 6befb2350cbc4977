import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { readTable } from '../read.js';

const read = (name) => readTable(fileURLToPath(new URL(`../../samples/${name}.parquet`, import.meta.url)));

it.each(['snappy', 'zstd'])('reads typed columns, with the index first: %s', async (codec) => {
  expect(await read(`ports-${codec}`)).toMatchObject({
    header: ['Port', '2024', 'Share', 'Fees', 'Opened', 'Seen', 'Opens', 'Cargo', 'Berth depth'],
    rows: [
      ['Oslo', '9007199254740993', '0.1', '1250.5', '2024-04-03', '2024-04-03 09:30:00', '06:15:00', 'oil, fish', ''],
      ['Malmö', '', '1.125', '-0.07', '2024-05-06', '', '', '', '9.5'],
    ],
    origin: { rows: [2, 3], column: 0 },
  });
});

it('refuses too many cells from the footer alone', async () => {
  await expect(read('too-long')).rejects.toThrow('2,000,000 cells');
});
