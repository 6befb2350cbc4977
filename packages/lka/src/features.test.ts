import { createTable } from '@adduce/tables';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { read } from './features.js';
import { NARROW, OFFICES } from './fixtures/examples.js';
import { tinyEncoder, VOCABULARY } from './fixtures/tiny.js';
import { createLka, lkaTask } from './training.js';

const encoder = tinyEncoder(NARROW);
const taskFor = (options) => lkaTask(createLka(encoder, options));
const featurise = (claim, table, options) => taskFor(options).featurise({ claim, table, label: 'supported' });
const piecesOf = ({ ids }, keep = () => true) =>
  ids
    .map((id) => VOCABULARY[id])
    .filter((_, token) => keep(token))
    .join(' ');

function readWith(claim, table, options) {
  const { tokenizer, config } = createLka(encoder, options);
  return read(claim, table, tokenizer, config);
}

const TEXTS = {
  grid: 'office | staff . lis ##bon | 4 ##2 . oslo | 7 .',
  labelled: 'office is lis ##bon , staff is 4 ##2 . office is oslo , staff is 7 .',
};

describe.for(['claim', 'table'].flatMap((first) => ['grid', 'labelled'].map((style) => ({ first, style }))))(
  'with the $first first, in the $style style',
  (options) => {
    const { first, style } = options;
    const claim = 'lis ##bon has 4 ##2 in the office .';

    test('tokens have their sides, and each piece of a shared word is a keypoint', async () => {
      const features = await featurise('Lisbon has 42 in the office.', OFFICES, options);
      const [a, b] = first === 'claim' ? [claim, TEXTS[style]] : [TEXTS[style], claim];
      expect(piecesOf(features)).toBe(`[CLS] ${a} [SEP] ${b} [SEP]`);
      const on = (side, keep = () => true) => piecesOf(features, (i) => features.sides[i] === side && keep(i));
      expect([on('claim'), on('table'), on(undefined)]).toEqual([claim, TEXTS[style], '[CLS] [SEP] [SEP]']);

      const keypoints = (side) => on(side, (token) => features.keypoints[token] === 1);
      expect(keypoints('claim')).toBe('lis ##bon 4 ##2 office');
      expect(keypoints('table')).toBe(`office lis ##bon 4 ##2${style === 'labelled' ? ' office' : ''}`);
      expect(keypoints(undefined)).toBe('');
    });

    test.for([
      { kind: 'relational', header: ['a', 'b'], groups: ['a x z', 'b w y'] },
      { kind: 'matrix', header: ['', 'b'], groups: ['x z', 'b w y'] },
      { kind: 'entity', header: [], groups: ['x y', 'w z'] },
    ])('a $kind table has a group for the claim, the caption and each column or row', async ({ groups, ...parts }) => {
      const table = createTable({
        ...parts,
        caption: 'c',
        rows: [
          ['x', 'y'],
          ['z', 'w'],
        ],
      });
      const features = await featurise('p q', table, options);
      const members = (group) =>
        [...new Set(piecesOf(features, (i) => features.groups[i] === group).split(' '))].sort();
      expect(members(0)).toEqual(['p', 'q']);
      expect([1, 2, 3].map((group) => members(group).join(' ')).sort()).toEqual(['c', ...groups].sort());
      expect(Math.max(...features.groups)).toBe(3);
      expect(members(-1)).toEqual(expect.arrayContaining(['[CLS]', '[SEP]', '.']));
    });
  },
);

const LONG = createTable({
  header: ['Office', 'Country', 'Staff'],
  rows: Array.from({ length: 5000 }, (_, row) =>
    row === 4321 ? ['Lisbon', 'Portugal', 42] : [`o${row}`, 'Norway', 100 + row],
  ),
});

test.for(['grid', 'labelled'])('in the %s style, the needed row of 5,000 survives any budget', async (style) => {
  for (const tableTokens of [16, 40, 512]) {
    const { ids, sides, spans, overflows } = await readWith('Lisbon has 45 staff.', LONG, { style, tableTokens });
    expect(overflows).toBe(false);
    expect(sides.filter((side) => side === 'table').length).toBeLessThanOrEqual(tableTokens);
    expect(ids.length).toBeLessThanOrEqual(encoder.config.positions);
    expect(piecesOf({ ids }, (token) => spans[token]?.row === 4321)).toMatch(/lis ##bon .*4 ##2/);
    expect(VOCABULARY[ids.at(-1)]).toBe('[SEP]');
  }
});

test('a word of the claim is no keypoint once its cell is pruned away', async () => {
  const table = createTable([['Office'], ['Lisbon'], ['Oslo'], ['Portugal'], ['Norway']]);
  const features = await featurise('Lisbon Oslo Portugal Norway', table, { tableTokens: 6 });
  const on = (side) =>
    piecesOf(features, (i) => features.sides[i] === side && features.keypoints[i])
      .split(' ')
      .sort();
  expect(on('claim')).toEqual(on('table'));
  expect(on('claim').length).toBeLessThan(5);
});

test('any claim and table fit the encoder, with one label of each kind a token', async () => {
  const task = taskFor({ style: 'labelled', tableTokens: 60 });
  const text = fc.oneof(fc.lorem({ maxCount: 12 }), fc.string({ unit: 'grapheme' }), fc.constant('[SEP] __proto__'));
  const rows = fc.array(fc.array(text, { maxLength: 4 }), { maxLength: 8 });
  const property = fc.asyncProperty(text, rows, async (claim, rows) => {
    const table = createTable([['Name', 'Note'], ['x', 'y'], ...rows]);
    const { ids, types, sides, keypoints, groups } = await task.featurise({ claim, table, label: 'refuted' });
    expect(ids.length).toBeLessThanOrEqual(encoder.config.positions);
    expect(sides.filter((side) => side === 'table').length).toBeLessThanOrEqual(60);
    for (const list of [types, sides, keypoints, groups]) expect(list).toHaveLength(ids.length);
  });
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

test('a claim too long for the encoder is cut to it, and marked', async () => {
  const { ids, sides, overflows } = await readWith('the office '.repeat(100), OFFICES);
  expect([ids.length, sides.length, overflows]).toEqual([128, 128, true]);
  expect(sides).not.toContain('table');
});

test('the claim-only style shows no table', async () => {
  expect(piecesOf(await featurise('Oslo opened', OFFICES, { style: 'none' }))).toBe('[CLS] oslo opened [SEP] [SEP]');
});

test('a batch masks each side, and its padding is in no group', async () => {
  const task = taskFor();
  const table = createTable([['a'], ['b']]);
  const features = [await featurise('b', table), await featurise('b', table, { style: 'none' })];
  const batch = task.collate([features[0], { ...features[1], label: 'unknown' }]);
  const rows = ({ data }) => [data.slice(0, 8).join(' '), data.slice(8).join(' ')];
  expect(rows(batch.mask)).toEqual(['1 1 1 1 1 1 1 1', '1 1 1 1 0 0 0 0']);
  expect(rows(batch.claimMask)).toEqual(['0 1 0 0 0 0 0 0', '0 1 0 0 0 0 0 0']);
  expect(rows(batch.tableMask)).toEqual(['0 0 0 1 1 1 1 0', '1 0 0 0 0 0 0 0']);
  expect(rows(batch.keypoints)).toEqual(['0 1 0 0 0 1 0 0', '0 0 0 0 0 0 0 0']);
  expect(rows(batch.groups)).toEqual(['-1 0 -1 1 -1 1 -1 -1', '-1 0 -1 -1 -1 -1 -1 -1']);
  expect([...batch.label.data]).toEqual([0, 2]);
});

test('a label that the model lacks is refused', async () => {
  const task = taskFor({ labels: ['supported', 'refuted'] });
  await expect(task.featurise({ claim: 'x', table: OFFICES, label: 'unknown' })).rejects.toThrow(/labelled unknown/);
});
