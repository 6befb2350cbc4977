import { expect, test } from 'vitest';
import { createTable, viewsOf } from './index.js';

const viewsFor = (text) => viewsOf(createTable(text.split('\n').map((line) => line.split('|'))));
const summary = ({ name, type, unit, numbers }) => [name, type, unit?.symbol, ...numbers];

test('cells are read by value, in the unit and scale of their header or their first cell', () => {
  const [{ fields }] = viewsFor(
    'Item|Sales (£k)|Load|Live|Due\nA|12.5|2 t|yes|01/13/1970\nB|(3)|500 kg|no|01/02/1970\nC|n/a|1.5k t||',
  );
  expect(fields.slice(1).map(summary)).toEqual([
    ['Sales (£k)', 'number', '£', 12_500, -3000, Number.NaN],
    ['Load', 'number', 't', 2, 0.5, 1500],
    ['Live', 'flag', undefined, 1, 0, Number.NaN],
    ['Due', 'date', undefined, 12, 1, Number.NaN],
  ]);
});

test('periods as columns turn into a series, and keep their sections, totals and cells', () => {
  const [upright, turned] = viewsFor(
    '$ in thousands|FY23|FY24\nIncome||\nFees|10|12\nRent|5|6\nTotal income|15|18\nMargin|10%|12%',
  );
  expect(upright).toMatchObject({ data: [0, 1, 3], totals: [2] });
  expect(upright.time).toBeUndefined();
  expect(turned.time.periods.map(({ year }) => year)).toEqual([2023, 2024]);
  expect([turned.fields[2], turned.fields[4]].map(summary)).toEqual([
    ['Rent', 'number', '$', 5000, 6000],
    ['Margin', 'number', '%', 10, 12],
  ]);
  expect([turned.fields[2].section, turned.fields[2].cellOf(1)]).toEqual(['Income', { row: 2, column: 2 }]);
});

test('a header may run on into the rows', () => {
  const [{ fields }] = viewsFor('Expense||\n|2019 €m|2018 €m\nPensions|166|178');
  expect(summary(fields[2])).toEqual(['2018 €m', 'number', '€', 178e6]);
  expect(fields[2].cellOf(0)).toEqual({ row: 1, column: 2 });
});

test('an entity table is one record', () => {
  const [view, ...others] = viewsFor('Property|Value\nPrice|£48.0m\nCity|Bath');
  expect([view.data, others, summary(view.fields[1])]).toEqual([[0], [], ['Price', 'number', '£', 48e6]]);
});

test('merged headers reach every column, and each series among them is a field', () => {
  const [, turned] = viewsFor('|Home||Abroad||Change\n|2024|2023|2024|2023|\nSales|5|4|9|7|27%');
  expect(turned.time.texts).toEqual(['2024', '2023']);
  expect(turned.fields.slice(1).map(({ name, numbers }) => [name, ...numbers])).toEqual([
    ['Sales Home', 5, 4],
    ['Sales Abroad', 9, 7],
  ]);
  expect(turned.fields[2].cellOf(1)).toEqual({ row: 1, column: 4 });
});

test.each([
  ['Line|Q1 2024|Q2 2024|FY 2024\nFees|1|2|3', [2]],
  ['Line|Jan|Feb|Mar|Q1\nFees|1|2|3|6', [3]],
  ['Line|2023|2024|2025\nFees|1|2|3', []],
])('a period among its own parts is their total: %j', (text, totals) => {
  expect(viewsFor(text)[1].totals).toEqual(totals);
});

test('two digits are a year where the month moves and they stay, or beside the next year', () => {
  expect(viewsFor('Month|Hires\nNov 24|1\nDec 24|2\nJan 25|3')[0].time.periods[2]).toEqual({
    year: 2025,
    months: [1, 1],
  });
  expect(viewsFor('Day|Hires\nNov 23|1\nNov 24|2\nNov 25|3')[0].time.periods[2].days).toEqual([25, 25]);
  const yearsOf = (text) => viewsFor(text)[0].fields.map(({ period }) => period?.year);
  expect(yearsOf('Shop|Sales 23|Sales 24\nEly|1|2')).toEqual([undefined, 2023, 2024]);
  expect(yearsOf('Shop|Week 23|Week 24\nEly|1|2')).toEqual([undefined, undefined, undefined]);
});

test('numbered steps are a series, and several series are a panel', () => {
  expect(viewsFor('Sprint|Done\nS1|3\nS2|4')[0].time.name).toBe('Sprint');
  const [{ time, panel }] = viewsFor('Shop|Year|Sales\nEly|2023|1\nEly|2024|2\nRye|2023|3\nRye|2024|4');
  expect([time, panel.time.name, panel.key.name]).toEqual([undefined, 'Year', 'Shop']);
});

test('a cell with two values gives further fields', () => {
  const [{ fields }] = viewsFor('Arm|Cured|Score\nA|12 (40%)|W 3-1\nB|6 (20%)|L 0-2');
  expect(summary(fields[3])).toEqual(['Cured', 'number', '%', 40, 20]);
  expect(fields.find(({ name }) => name === 'points conceded').numbers).toEqual(Float64Array.of(1, 2));
});

test.each([
  ['Views (m)', 2e6, undefined],
  ['Depth (m)', 2, 'm'],
  ['31-60 days', 2, undefined],
  ['(in thousands of U.S. dollars)', 2000, '$'],
])('2 under %s is %d', (header, value, symbol) => {
  expect(summary(viewsFor(`Name|${header}|Note\nA|2|x`)[0].fields[1]).slice(2)).toEqual([symbol, value]);
});

test.each([
  ['1.2e-5', 1.2e-5],
  ['1 200', 1200],
  ['<5', Number.NaN],
  ['$200', Number.NaN],
])('%s in a column of pounds is %d', (cell, value) => {
  expect(viewsFor(`Shop|Sales (£)|Town\nEly|${cell}|x\nRye|3|y`)[0].fields[1].numbers[0]).toBe(value);
});

test.each([
  'Shop|Rating|Sales\nBath|Good|1\nRye|Average|2\nEly|Average|3',
  'School|Pupils|Staff\nEly|1|1\nAll Saints|2|1\nRye|3|1\nBath|3|1',
  'Shop|Sales|\nBath|1850|\nEly|900|',
  'Item|Unit\nFlour|kg',
])('every row of %j is data', (text) => {
  expect(viewsFor(text)[0].data).toHaveLength(text.split('\n').length - 1);
});

test('an entity table of one column or three is read upright', () => {
  for (const header of [['A'], ['A', 'B', 'C']])
    expect(viewsOf(createTable({ header, rows: [header], kind: 'entity' }))[0].fields).toHaveLength(header.length);
});
