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
    ['constructor', {}, 'is not tabfact, infotabs, semtabfacts, tatqa, pubhealthtab or a file'],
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
  expect(examples[0]).not.toHaveProperty('gold');
  expect(examples[0].table).toMatchObject({
    caption: 'Doses n: count',
    header: ['Group', 'Dose Low', 'Dose High'],
    rows: [
      ['A', '<01', '2.0'],
      ['A', 'none', 'none'],
    ],
  });
});

it('gives the gold cells of SEM-TAB-FACTS by version, in data rows', async () => {
  const tag = (statement, version, type = 'relevant') =>
    `<evidence statement_id="${statement}" version="${version}" type="${type}"/>`;
  const cell = (text, top, left, bottom, ...tags) =>
    `<cell row-start="${top}" row-end="${bottom}" col-start="${left}" col-end="${left}" text="${text}">${tags.join('')}</cell>`;
  const xml = `<document><table id="1">
    <row>${cell('Port', 0, 0, 1, tag(0, 1), tag(3, 0))}${cell('Ships', 0, 1, 1, tag(0, 0))}</row>
    <row>${cell('Oslo', 2, 0, 3, tag(0, 0))}${cell('12', 2, 1, 2, tag(0, 0), tag(0, 1, 'irrelevant'))}</row>
    <row>${cell('7', 3, 1, 3, tag(0, 1))}</row>
    <statements><statement id="0" text="Oslo has 12." type="entailed"/>
    <statement id="3" text="No port is named." type="refuted"/></statements></table></document>`;
  const data = folderWith({ 'xml/dev/v1.1/output/1.xml': xml });
  const { examples } = await loadDataset('semtabfacts', { data, split: 'dev' });
  const at = (row, column) => ({ row, column });
  expect(examples.map((example) => example.gold)).toEqual([[[at(0, 0), at(0, 1), at(1, 0)], [at(1, 1)]], [[]]]);
});

describe('tatqa', () => {
  const question = {
    uid: 'q',
    question: 'What was the change in fees?',
    answer: -12.6,
    scale: 'million',
    derivation: '30.1-42.7',
    answer_type: 'arithmetic',
    answer_from: 'table',
  };
  const report = (corner, texts, questions = [question]) => ({
    table: {
      table: [
        [corner, 'Year', ''],
        ['', '2019', '2018'],
        ['Fees', '30.1', '42.7'],
      ],
    },
    paragraphs: texts.map((text) => ({ text })),
    questions,
  });
  const load = (reports, split = 'dev', stem = split) =>
    loadDataset('tatqa', { data: folderWith({ [`dataset_raw/tatqa_dataset_${stem}.json`]: reports }), split });

  it('states each arithmetic question on a table as true, then false', async () => {
    const others = [
      { ...question, answer_from: 'table-text' },
      { ...question, answer_type: 'span', answer: ['Fees'] },
    ];
    const { labels, examples } = await load([report('', [], [question, ...others])], 'test', 'test_gold');
    expect(labels).toEqual(['supported', 'refuted']);
    expect(examples).toMatchObject([
      { id: 'q#0', label: 'supported', claim: 'The change in fees was -12.6 million.' },
      { id: 'q#1', label: 'refuted', claim: expect.stringMatching(/^The change in fees was -(?!12)\d+\.6 million\.$/) },
    ]);
    expect(examples[0].table.rows).toEqual([
      ['', '2019', '2018'],
      ['Fees', '30.1', '42.7'],
    ]);
    expect(examples[1].table).toBe(examples[0].table);
    expect(JSON.stringify(examples)).not.toContain(question.derivation);
  });

  it.each([
    ['', ['Fees (in\nthousands, except per share):'], 'in thousands, except per share'],
    ['', ['Amounts are in millions.'], 'in millions'],
    ['', ['Notes (in millions)', 'Fees follow (in thousands):'], 'in thousands'],
    ['', ['We are in millions of homes.'], undefined],
    ['£m', ['Notes (in thousands)'], undefined],
  ])('captions the corner "%s" and the text %j as %s', async (corner, texts, caption) => {
    expect((await load([report(corner, texts)], 'train')).examples[0].table.caption).toBe(caption);
  });

  it('refuses an answer that is no number', async () => {
    await expect(load([report('', [], [{ ...question, answer: '' }])])).rejects.toThrow('question q has the answer ""');
  });
});

describe('pubhealthtab', () => {
  const table = {
    website_title: 'Clinics',
    caption: 'Visits',
    html_code:
      '<table><tr><th>Town</th><th>Change</th></tr><tr><td>Oslo</td><td>\u00e2\u0088\u00924%</td></tr></table>',
    header_horizontal: ['Town', 'Change'],
    rows: [['Oslo', 'a4%']],
  };
  const load = (...records) => {
    const lines = records.map((record, _id) =>
      JSON.stringify({ _id, claim: ' Visits  fell.', label: 'SUPPORTS', table, ...record }),
    );
    return loadDataset('pubhealthtab', {
      data: folderWith({ 'data/pubhealthtab_evalset.jsonl': lines.join('\n') }),
      split: 'dev',
    });
  };

  it('is three-way, reads the HTML, and shares tables', async () => {
    const { labels, examples } = await load({}, { label: 'REFUTES' }, { label: 'NOT ENOUGH INFO' });
    expect(labels).toHaveLength(3);
    expect(examples.map((example) => example.label)).toEqual(['supported', 'refuted', 'unknown']);
    expect(examples[0]).toMatchObject({
      id: '0',
      claim: 'Visits fell.',
      table: { caption: 'Clinics. Visits', header: ['Town', 'Change'], rows: [['Oslo', '−4%']] },
    });
    expect(examples[2].table).toBe(examples[0].table);
  });

  it.each(['', '<table><tr><td'])('falls back on the rows where the HTML is "%s"', async (html_code) => {
    expect((await load({ table: { ...table, html_code } })).examples[0].table.rows).toEqual([['Oslo', 'a4%']]);
  });

  it('stops at a bad label', async () => {
    await expect(load({}, { label: 'MAYBE' })).rejects.toThrow('Line 2 has the label "MAYBE"');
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
