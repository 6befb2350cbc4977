import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { loadDataset } from './load.js';

const root = mkdtempSync(join(tmpdir(), 'adduce-datasets-'));
afterAll(() => rmSync(root, { recursive: true }));

function folderWith(files) {
  const folder = mkdtempSync(join(root, 'set-'));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), typeof content === 'string' ? content : JSON.stringify(content));
  }
  return folder;
}

const claimsOf = async (...args) => (await loadDataset(...args)).examples.map((example) => example.claim);

describe('tabfact', () => {
  const a = [['oslo have 12 ship', 'oslo have 9 ship'], [1, 0], 'ports'];
  const b = [['ada win'], [1], 'none'];
  const data = folderWith({
    'tokenized_data/val_examples.json': { 'a.csv': a },
    'tokenized_data/test_examples.json': { 'a.csv': a, 'b.csv': b },
    'data/simple_test_id.json': ['b.csv', 'absent.csv'],
    'data/complex_test_id.json': ['a.csv'],
    'data/small_test_id.json': ['b.csv'],
    'data/all_csv/a.csv': 'port#ships#\r\n"oslo#12#\r\n',
    'data/all_csv/b.csv': 'name#name\nada#won',
  });

  it('reads labels, captions and unquoted cells, and shares tables', async () => {
    const { labels, examples } = await loadDataset('tabfact', { data, split: 'dev' });
    expect(labels).toEqual(['supported', 'refuted']);
    expect(examples.map((example) => example.label)).toEqual(['supported', 'refuted']);
    expect(examples[0].table).toMatchObject({
      caption: 'ports',
      header: ['port', 'ships', ''],
      rows: [['"oslo', '12', '']],
    });
    expect(examples[1].table).toBe(examples[0].table);
  });

  it.each([
    ['test', 3],
    ['simple', 1],
    ['complex', 2],
    ['small', 1],
  ])('has the split %s', async (split, size) => {
    expect(await claimsOf('tabfact', { data, split })).toHaveLength(size);
  });

  it('takes "none" for no caption', async () => {
    expect((await loadDataset('tabfact', { data, split: 'small' })).examples[0].table.caption).toBeUndefined();
  });

  it('opens only the tables of a sample', async () => {
    const examples = Object.fromEntries(Array.from({ length: 9 }, (_, i) => [`${i}.csv`, [[`${i}.csv`], [1], 'none']]));
    const index = { 'tokenized_data/train_examples.json': examples };
    const tables = (names) => Object.fromEntries(names.map((name) => [`data/all_csv/${name}`, 'a#b\n1#2']));
    const chosen = await claimsOf('tabfact', {
      data: folderWith({ ...index, ...tables(Object.keys(examples)) }),
      limit: 2,
    });
    expect(chosen).toHaveLength(2);
    expect(await claimsOf('tabfact', { data: folderWith({ ...index, ...tables(chosen) }), limit: 2 })).toEqual(chosen);
  });

  it.each([
    ['tabfact', { data }, 'train_examples.json is missing'],
    ['tabfact', { data, split: 'alpha1' }, 'no split "alpha1"'],
    ['tabfact', {}, 'needs its data folder'],
    ['tabfact', { data, limit: 0 }, 'whole number above 0'],
    ['constructor', {}, 'is not tabfact, infotabs, semtabfacts or a file'],
  ])('refuses bad options %#', async (name, options, message) => {
    await expect(loadDataset(name, options)).rejects.toMatchObject({
      name: 'InputError',
      message: expect.stringContaining(message),
    });
  });
});

describe('infotabs', () => {
  const tsv = (...lines) =>
    ['annotater_id\ttable_id\thypothesis\tlabel', ...lines.map((line) => `X\tT1\t${line}`)].join('\n');
  const data = folderWith({
    'data/maindata/infotabs_train.tsv': tsv('"It is called ""Kes""."\tN', 'It sank.\tC', 'It sails.\tE'),
    'data/maindata/infotabs_test_alpha1.tsv': tsv('One.\tE'),
    'data/maindata/infotabs_test_alpha2.tsv': tsv('Two.\tE'),
    'data/maindata/infotabs_test_alpha3.tsv': tsv('Three.\tE'),
    'data/tables/json/T1.json':
      '{" Flag ": ["Malta\\ufeff"], "title": ["Kestrel"], "Flag": ["Peru", "A &amp;\u00a0 B"], "1998": ["Built"]}',
  });

  it('keeps repeated keys in order, and makes the title the caption', async () => {
    const { examples } = await loadDataset('infotabs', { data });
    expect(examples.map((example) => example.label)).toEqual(['unknown', 'refuted', 'supported']);
    expect(examples[0].claim).toBe('It is called "Kes".');
    expect(examples[0].table).toEqual({
      kind: 'entity',
      caption: 'Kestrel',
      header: ['', ''],
      rows: [
        ['Flag', 'Malta'],
        ['Flag', 'Peru, A & B'],
        ['1998', 'Built'],
      ],
    });
  });

  it('has each test part, and all three as the test split', async () => {
    expect(await claimsOf('infotabs', { data, split: 'alpha2' })).toEqual(['Two.']);
    expect(await claimsOf('infotabs', { data, split: 'test' })).toEqual(['One.', 'Two.', 'Three.']);
  });
});

it('reads the spans, headers and legends of SEM-TAB-FACTS', async () => {
  const cell = (text, top, left, bottom = top, right = left) =>
    `<cell row-start="${top}" row-end="${bottom}" col-start="${left}" col-end="${right}" text='${text}'><evidence type=""/></cell>`;
  const xml = `<document><table id="Table 1"><caption text="\n Doses \n"/><legend text="n: count"/>
    <row>${cell('Group', 0, 0, 1)}${cell('Dose', 0, 1, 0, 2)}</row><row>${cell('Low', 1, 1)}${cell('High', 1, 2)}</row>
    <row>${cell('A', 2, 0, 3)}${cell('&lt;01', 2, 1)}${cell('2.0', 2, 2)}</row><row>${cell('none', 3, 1, 3, 2)}</row>
    <statements><statement id="0" text="A is low." type="entailed"/><statement id="2" text="B?" type="unknown"/>
    <statement id="5" text="A is high." type="refuted"/></statements></table></document>`;
  const data = folderWith({ 'xml/test_b/1.xml': xml, 'xml/test_b/2.xml': xml });
  const { labels, examples } = await loadDataset('semtabfacts', { data, split: 'test' });
  expect(labels).toEqual(['supported', 'refuted']);
  expect(examples.map((example) => example.label)).toEqual([...labels, ...labels]);
  expect(new Set(examples.map((example) => example.id)).size).toBe(4);
  expect(examples[0].table).toMatchObject({
    caption: 'Doses n: count',
    header: ['Group', 'Dose Low', 'Dose High'],
    rows: [
      ['A', '<01', '2.0'],
      ['A', 'none', 'none'],
    ],
  });
});

describe('a labelled claims file', () => {
  const withLabels = (...labels) => {
    const lines = labels.map((label) =>
      JSON.stringify({ claim: 'Oslo has 12.', table: 't.csv', label, kind: 'lookup' }),
    );
    return join(folderWith({ 'own.jsonl': lines.join('\n'), 't.csv': 'Port,Ships\nOslo,12' }), 'own.jsonl');
  };

  it('takes labels in any case, and is two-way without unknown', async () => {
    const { labels, examples } = await loadDataset(withLabels('Supported', ' REFUTED'));
    expect(labels).toEqual(['supported', 'refuted']);
    expect(examples[1]).toEqual({ id: '2', claim: 'Oslo has 12.', label: 'refuted', table: examples[0].table });
    expect(examples[1].table).toBe(examples[0].table);
  });

  it('has the labels of the whole file, whatever the sample', async () => {
    const path = withLabels('supported', 'refuted', 'unknown');
    for (const seed of [0, 1, 2]) expect((await loadDataset(path, { limit: 1, seed })).labels).toHaveLength(3);
  });

  it('stops at a bad label', async () => {
    await expect(loadDataset(withLabels('supported', 'true'))).rejects.toThrow('Line 2: The label is "true"');
  });
});
