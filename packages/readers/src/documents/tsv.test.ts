import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { read } from '../../fixtures.js';

test('reads quoted cells in any order of columns, each row at its line', async (context) => {
  const header = 'Title\tid\ttext\n';
  const text = `${header}"""Fram"""\t1\t"A ""polar""\tship."\n\nOslo\t2\t"One.\n\nTwo."\n${header}\t3\t"Big" Joe rows.\n`;
  expect(await read(context, 'a.tsv.gz', gzipSync(text))).toEqual([
    [2, '"Fram"', 'A "polar"\tship.'],
    [4, 'Oslo', 'One.\n\nTwo.'],
    [8, undefined, '"Big" Joe rows.'],
  ]);
});

test.for([
  ['1\tA ship.\tFram', 'Line 1 is not a header'],
  ['id\ttext\n1\t"Open\n2\tShut.', 'Line 2 opens a quote'],
  ['id\ttext\n1\t"Open\n2\t"Shut."', 'Line 2 opens a quote'],
  ['id\ttext\n1\tA\tship.', 'Line 2 has more cells'],
  ['id\ttext\n1 A ship.', 'Line 2 has no cell'],
])('refuses %j', async ([text, cause], context) => {
  await expect(read(context, 'a.tsv', text)).rejects.toThrow(`a.tsv: ${cause}`);
});
