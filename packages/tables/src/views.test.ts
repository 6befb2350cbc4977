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
  expect(upright).toMatchObject({ data: [0, 1, 3], totals: [2], time: undefined });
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
