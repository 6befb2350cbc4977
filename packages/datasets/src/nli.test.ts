import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { InputError } from '@adduce/verdict';
import { afterAll, expect, it } from 'vitest';
import { loadNli } from './nli.js';

const folder = mkdtempSync(join(tmpdir(), 'adduce-nli-'));
afterAll(() => rmSync(folder, { recursive: true }));

const pair = (gold_label, sentence2) => JSON.stringify({ gold_label, sentence1: 'Oslo has 12 ships.', sentence2 });
function write(name, ...lines) {
  writeFileSync(join(folder, name), `${lines.join('\n')}\n`);
  return join(folder, name);
}

const train = write(
  'multinli_1.0_train.jsonl',
  pair('entailment', 'Oslo has ships.'),
  pair('-', 'Oslo has many ships.'),
  pair('contradiction', 'Oslo has no ships.'),
  pair('neutral', 'The ships are red.'),
);
write('multinli_1.0_dev_matched.jsonl', pair('neutral', 'One is new.'));

it('reads pairs as verdicts, without those that have no agreed label', async () => {
  expect(await loadNli(train)).toEqual([
    { premise: 'Oslo has 12 ships.', claim: 'Oslo has ships.', label: 'supported' },
    { premise: 'Oslo has 12 ships.', claim: 'Oslo has no ships.', label: 'refuted' },
    { premise: 'Oslo has 12 ships.', claim: 'The ships are red.', label: 'unknown' },
  ]);
});

it('finds the splits in the upstream folder', async () => {
  expect(await loadNli(folder)).toEqual(await loadNli(train));
  expect(await loadNli(folder, { split: 'dev' })).toMatchObject([{ claim: 'One is new.' }]);
});

it('takes a seeded sample', async () => {
  const path = write('many.jsonl', ...Array.from({ length: 40 }, (_, i) => pair('neutral', `Ship ${i} is red.`)));
  const first = await loadNli(path, { limit: 5, seed: 1 });
  expect(first).toHaveLength(5);
  expect(await loadNli(path, { limit: 5, seed: 1 })).toEqual(first);
  expect(await loadNli(path, { limit: 5, seed: 2 })).not.toEqual(first);
});

it.each([
  [join(folder, 'absent.jsonl'), {}, /absent.jsonl" does not exist/],
  [folder, { split: 'test' }, /no split "test"; it has train, dev/],
  [folder, { limit: 0 }, /limit must be a whole number/],
  [write('tabs.txt', 'gold_label\tsentence1'), {}, /Line 1 is not valid JSON/],
  [write('label.jsonl', pair('neutral', 'A'), pair('maybe', 'B')), {}, /Line 2 has the label "maybe"/],
  [write('half.jsonl', pair('neutral')), {}, /Line 1 has no text named sentence2/],
  [write('none.jsonl', pair('-', 'A')), {}, /no labelled pairs/],
])('refuses bad input (%#)', async (path, options, message) => {
  const error = await loadNli(path, options).catch((error) => error);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
});
