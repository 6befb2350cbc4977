import { createGenerator } from '@adduce/nn/arrays';
import { parseCsv } from '@adduce/readers';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stateAmount } from './amounts.js';
import { generateClaims } from './generate.js';

const shops = parseCsv(
  'Shop,Region,Sales (£k),Margin (%)\nAsh,North,200,10\nElm,North,250,12.5\nOak,South,550,30\nTotal,,1000,',
);
const years = parseCsv('Port,Ships 2022,Ships 2023,Ships 2024\nOslo,80,100,150\nBergen,60,45,40');

test.each([
  [shops, /^For Elm, sales stood at/, 250_000, ['250']],
  [shops, /^The gap in sales between (Ash and Oak|Oak and Ash)/, 350_000, ['200', '550']],
  [shops, /^Elm leads Ash by .* on margin/, 2.5, ['10', '12.5']],
  [shops, /^Oak has .* times the sales of Ash/, 2.75, ['200', '550']],
  [shops, /^Elm accounts for/, 25, ['1000', '250']],
  [shops, /^Sales averaged .* whose region is North/, 225_000, ['200', '250']],
  [shops, /^Sales totalled .* all shops/, 1e6, ['200', '250', '550']],
  [shops, /^The number of shops with region North/, 2, ['North', 'North', 'South']],
  [shops, /^Elm has the second highest sales/, undefined, ['200', '250', '550']],
  [years, /^Ships for Bergen fell \S+% from 2022 to 2023/, 25, ['45', '60']],
  [years, /^Ships for Bergen changed by .* between 2022 and 2023/, -25, ['45', '60']],
  [years, /^Ships for Oslo rose most in 2024/, undefined, ['100', '150', '80']],
  [years, /^Ships for Bergen fell in every period/, undefined, ['40', '45', '60']],
])('worked value %#: $1', (table, pattern, value, texts) => {
  const claim = claimsOf(table).find(({ twins }) => pattern.test(twins[0]));
  expect(claim?.cells.map(({ row, column }) => table.rows[row][column]).sort()).toEqual(texts);
  expect(claim?.value).toBe(value);
});

const known = new Map([shops, years].map((table) => [table, generateClaims(table, 5000, 1)]));
const claimsOf = (table: typeof shops) => known.get(table) ?? [];

test('no claim is both true and false, and directions give nothing away', () => {
  for (const claims of known.values()) {
    const truths = new Set(claims.map(({ twins }) => twins[0]));
    expect(claims.filter(({ twins }) => truths.has(twins[1]))).toEqual([]);
  }
  const rising = generateClaims(parseCsv('Year,Ships\n2021,10\n2022,20\n2023,40'), 500, 1);
  expect(rising.filter(({ twins }) => /fell (from|by|in|\d)/.test(twins[1]))).toEqual([]);
});

test('leaves out repeated labels, ties and empty cells', () => {
  expect(generateClaims(parseCsv('Shop,Sales\nAsh,10\nAsh,20\nElm,30'), 20, 1)).toEqual([]);
  const tied = generateClaims(parseCsv('Shop,Sales\nAsh,50\nElm,50\nOak,30'), 300, 1);
  expect(tied.filter(({ twins }) => /highest|largest/.test(twins[0]))).toEqual([]);
  const gapped = generateClaims(parseCsv('Shop,Sales\nAsh,50\nElm,\nOak,30\nYew,20'), 300, 1);
  expect(gapped.length).toBeGreaterThan(20);
  expect(gapped.filter(({ cells }) => cells.some(({ row }) => row === 1))).toEqual([]);
});

test('a seed gives the same claims, with every slot filled', () => {
  const property = fc.property(fc.nat(), fc.constantFrom(shops, years), (seed, table) => {
    const claims = generateClaims(table, 10, seed);
    expect(claims).toHaveLength(10);
    expect(claims).toEqual(generateClaims(table, 10, seed));
    for (const claim of claims.flatMap(({ twins }) => twins))
      expect(claim).toMatch(/^(?!.*(?:NaN|undefined))[^a-z][^{[]*\.$/);
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});

test('false numbers are clearly false, and as often higher as lower', () => {
  const random = createGenerator(1);
  const higher = Array.from({ length: 2000 }, () => 1 + 900 * random()).flatMap((value) => {
    const texts = stateAmount(value, 'times', false, random);
    if (!texts) return [];
    const [truth, falsehood] = texts.map((text) => Number(text.replace(/[^\d.]/g, '')));
    const hedged = /^[a-z]/.test(texts[0]);
    expect(Math.abs(truth / value - 1)).toBeLessThan(hedged ? 0.05 : 0.006);
    expect(Math.abs(falsehood / value - 1)).toBeGreaterThan(hedged ? 0.15 : 0.03);
    return [falsehood > value];
  });
  expect(higher.filter(Boolean).length / higher.length).toBeCloseTo(0.5, 1);
});
