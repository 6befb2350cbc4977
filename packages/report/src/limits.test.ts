import { expect, it } from 'vitest';
import { cellAt, resultOf } from './fixtures.js';
import { renderClaims, renderResult, renderText } from './index.js';

const tableOf = (height, width) => ({
  kind: 'relational',
  header: Array(width).fill('h'),
  rows: Array(height).fill(Array(width).fill('x'.repeat(1000))),
});

it("draws a large table's evidence, and counts the rest", () => {
  const result = resultOf('c', 'refuted', [cellAt(70_000, 27, 1)], { pruned: { rows: [9, 70_000], columns: [27] } });
  const page = renderResult(result, tableOf(100_000, 30));
  expect(page.match(/(?<=scope="row">)\d+/g)).toEqual(['2', '3', '4', '11', '70002']);
  expect(page.match(/(?<=⋮ )[\d,]+/g)).toEqual(['6', '69,990', '29,999']);
  expect(page).toContain('>AB<');
  expect(page).toContain('Not shown: 99,995 rows and 25 columns.');
  expect(page).toContain('only part of this table: 2 of 100,000 rows');
  expect(page.length).toBeLessThan(20_000);
});

it('counts all claims, and says how many it draws', async () => {
  const page = await renderClaims(Array(205).fill({ result: resultOf('c', 'refuted') }));
  expect(page.match(/<article/g)).toHaveLength(200);
  expect(page).toContain('205 refuted');
  expect(page).toContain('Only the first 200 are drawn');
});

it("lists all of a text's sentences, and draws the refuted ones' evidence first", () => {
  const sentences = ['supported', 'refuted'].map((verdict) => ({
    ...resultOf('c', verdict, [cellAt(0, 0, 1)]),
    line: 1,
    source: 'table 1',
  }));
  const [top, ...cards] = renderText(sentences, { limit: 1, tables: [tableOf(1, 1)] }).split('<article');
  expect(top).toContain('drawn for 1 of the 2');
  expect(cards.map((card) => card.includes('<table>'))).toEqual([false, true]);
});
