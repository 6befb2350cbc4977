import { planRun } from '@adduce/command/training';
import { expect, test } from 'vitest';
import { emptyFolder } from '../../../tests/example.js';
import { writeClaims } from '../fixtures/claims.js';
import { loadTrainingData, mix } from './examples.js';
import { LKA_COOKBOOK } from './recipes.js';

async function load(flags, set = []) {
  const { sets, dev } = await loadTrainingData(
    { split: 'train', ...flags },
    await planRun(LKA_COOKBOOK, { recipe: 'compact', set }),
  );
  return { ...mix(sets), dev };
}
const claimsOf = (examples) => examples.map(({ claim }) => claim);

test('a tenth of a file is held out as dev, unless dev is given', async (context) => {
  const folder = emptyFolder(context);
  const dataset = [writeClaims(folder, 40)];
  const { examples, dev } = await load({ dataset });
  expect([examples.length, dev.length, new Set(claimsOf([...examples, ...dev])).size]).toEqual([36, 4, 40]);
  const given = await load({ dataset, dev: writeClaims(folder, 3, 'dev.jsonl') });
  expect([given.examples.length, given.dev.length]).toEqual([40, 3]);
});

test('the passes over several sets are mixed into one epoch', async (context) => {
  const folder = emptyFolder(context);
  const dataset = [writeClaims(folder, 8, 'a.jsonl'), writeClaims(folder, 4, 'b.jsonl')];
  const { examples, epochs } = await load({ dataset }, ['epochs=1.5']);
  const [a, b] = dataset.map((name) => examples.filter(({ set }) => set.name === name));
  expect([epochs, a.length, new Set(claimsOf(a)).size, b.length]).toEqual([1, 12, 8, 6]);
});

test('a claim is added as unknown only beside a table that differs from its own', async (context) => {
  const { examples } = await load({ dataset: [writeClaims(emptyFolder(context), 60)] }, ['unrelatedShare=1']);
  const tables = new Map(examples.filter(({ label }) => label !== 'unknown').map(({ claim, table }) => [claim, table]));
  const added = examples.filter(({ label }) => label === 'unknown');
  expect(added.length).toBeGreaterThan(20);
  for (const { claim, table } of added) expect(table.rows).not.toEqual(tables.get(claim).rows);
});
