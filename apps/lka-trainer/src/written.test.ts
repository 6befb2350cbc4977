import { expect, test } from 'vitest';
import { parseWritten, readWritten } from './written.js';

test('a block gives a table, twins and unsettled claims', () => {
  expect(parseWritten('# ports\nPort,Ships\nOslo,12\n= Oslo has {12|13}.\n? Oslo is cold.\n')).toMatchObject([
    {
      table: { header: ['Port', 'Ships'], rows: [['Oslo', '12']] },
      twins: [['Oslo has 12.', 'Oslo has 13.']],
      unsettled: ['Oslo is cold.'],
    },
  ]);
  expect(() => parseWritten('# ports\nPort,Ships\nOslo,12\n= Oslo has 12.')).toThrow('malformed: = Oslo has 12.');
});

test('every written table has claims, and its twins differ', async () => {
  const tables = await readWritten();
  expect(tables.length).toBeGreaterThan(300);
  expect(
    tables.filter(({ twins }) => !twins.length || twins.some(([truth, falsehood]) => truth === falsehood)),
  ).toEqual([]);
});
