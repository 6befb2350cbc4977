import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { emptyFolder } from '../../../tests/example.js';
import { readTriples } from './triples.js';

test('a header that lacks a column is not taken for an edge', async (context) => {
  const path = join(emptyFolder(context), 'edges.csv');
  writeFileSync(path, 'relation,to,weight\nIsA,animal,2\n');
  await expect(readTriples(path).next()).rejects.toThrow(/Line 1 .* a header that lacks/);
});
