import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { emptyFolder } from '../../../tests/example.js';
import { isTextBenchmark, loadTextDataset } from './load.js';

function folderWith(context, name, text) {
  const data = emptyFolder(context);
  mkdirSync(dirname(join(data, name)), { recursive: true });
  writeFileSync(join(data, name), name.endsWith('.gz') ? gzipSync(text) : text);
  return data;
}

test.for([
  ['creak', 'data/creak/dev.json', { ex_id: 'a', sentence: 'Ice sinks.', label: 'false', explanation: 'It floats.' }],
  ['csqa2', 'dataset/CSQA2_dev.json.gz', { id: 'a', question: 'Ice sinks.', answer: 'no', validations: ['no'] }],
  [
    'fm2',
    'dataset/dev.jsonl',
    {
      id: 'a',
      text: 'Ice sinks.',
      label: 'REFUTES',
      wikipedia_page: 'Ice',
      retrieved_evidence: [{ section_header: 'Uses', text: 'It cools.' }],
      gold_evidence: [{ text: 'It floats.' }],
    },
    [{ text: 'It cools.', title: 'Ice', source: 'Ice' }],
  ],
  [
    'symmetric',
    'symmetric_v0.2/fever_symmetric_dev.jsonl',
    { id: 'a', claim: 'Ice sinks .', label: 'REFUTES', evidence: 'Ice -LRB- water -RRB- floats .' },
    [{ text: 'Ice (water) floats.', source: 'context', line: 1 }],
  ],
])('%s gives its claims and inputs, and nothing else', async ([name, file, record, passages], context) => {
  const data = folderWith(context, file, JSON.stringify(record));
  expect(isTextBenchmark(name)).toBe(true);
  expect(await loadTextDataset(name, { data, split: 'dev' })).toEqual({
    name,
    labels: ['supported', 'refuted'],
    examples: [{ id: 'a', claim: 'Ice sinks.', label: 'refuted', context: passages }],
  });
});

test.for([
  ['test', 'The test split of creak has no labels'],
  ['contrast', 'contrast_set.json is missing'],
  ['dev', 'dev.json: Line 1 has no label of true or false.'],
])('refuses the %s split', async ([split, cause], context) => {
  const data = folderWith(context, 'data/creak/dev.json', '{"sentence": "Ice sinks."}');
  await expect(loadTextDataset('creak', { data, split })).rejects.toThrow(cause);
});

test('a file of your own may have contexts, but no tables', async (context) => {
  const load = (text) => loadTextDataset(join(folderWith(context, 'a.csv', text), 'a.csv'));
  const { labels, examples } = await load('claim,label,context\nA.,unknown,"[""One.""]"');
  expect(labels).toEqual(['supported', 'refuted', 'unknown']);
  expect(examples).toEqual([
    { id: '2', claim: 'A.', label: 'unknown', context: [{ text: 'One.', source: 'context', line: 1 }] },
  ]);
  expect((await load('claim,label\nB.,refuted')).examples).toEqual([{ id: '2', claim: 'B.', label: 'refuted' }]);
  await expect(load('claim,label,context\nB.,refuted,')).rejects.toThrow('Line 2: The context is blank');
  await expect(load('claim,label,table\nA.,refuted,ports.csv')).rejects.toThrow('Line 2: The claim has a table');
});
