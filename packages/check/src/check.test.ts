import { createTable } from '@adduce/tables';
import { createVerifier, InputError } from '@adduce/verdict';
import { expect, test } from 'vitest';
import { checkText, fails } from './index.js';

const tableOf = (text, caption) => {
  const [header, ...rows] = text.split(';').map((row) => row.split(','));
  return createTable({ header, rows, caption });
};
const offices = { name: 'offices', table: tableOf('Office,Staff,Opened;Lisbon,42,2016;Oslo,18,2019') };
const accounts = { name: 'accounts', table: tableOf('Item,2022,2023;Revenue,100,105;Costs,80,70') };
const quarters = { name: 'quarters', table: tableOf('Quarter,Orders;Q3 2022,5;Q4 2022,6;Q3 2023,7') };
const documents = [{ text: 'Employees get 25 days of paid leave.', source: 'handbook.md' }];

function fake(judge) {
  const asked = [];
  const verifier = createVerifier(async (items) =>
    items.map(({ claim, source }) => {
      asked.push(claim);
      return { claim, verdict: judge(claim, source), confidence: 0.9, evidence: [] };
    }),
  );
  return { ...verifier, asked };
}

/** Supports a claim whose first number is anywhere in the source, and can't tell without one. */
function byNumber(claim, source) {
  const [number] = claim.match(/\b\d{1,3}\b/) ?? [];
  return !number ? 'unknown' : new RegExp(`\\b${number}\\b`).test(JSON.stringify(source)) ? 'supported' : 'refuted';
}

const check = (text, tables = [offices, accounts, quarters], judge = byNumber) =>
  checkText(text, { tables, documents, tableVerifier: fake(judge), documentVerifier: fake(judge) });

test('sends each sentence to the evidence that bears on it', async () => {
  const results = await check('Lisbon has 42 staff.\nCosts were 75.\n\nPaid leave is 25 days. We planted 300 trees.');
  expect(results.map(({ id, line, verdict, source }) => [id, line, verdict, source])).toEqual([
    [1, 1, 'supported', 'offices'],
    [2, 2, 'refuted', 'accounts'],
    [3, 4, 'supported', 'handbook.md'],
    [4, 4, 'unknown', undefined],
  ]);
  expect(results.map((result) => fails(result, 'refuted'))).toEqual([false, true, false, false]);
  expect(results.map((result) => fails(result, 'unknown'))).toEqual([false, true, false, true]);
});

test('of two close tables, keeps the one that settles the sentence, and asks no third', async () => {
  const other = tableOf('Office,Staff;Lisbon,40;Riga,3');
  const tableVerifier = fake((_, table) => (table === other ? 'refuted' : 'unknown'));
  const [result] = await checkText('Lisbon has 41 staff.', { tables: [offices, other, accounts], tableVerifier });
  expect([result.verdict, result.source, tableVerifier.asked.length]).toEqual(['refuted', 'table 2', 2]);
});

test('between tables of one shape, the period chooses, then nearness, then support', async () => {
  const [a, b] = [tableOf('Region,Sales;North,10;South,20'), tableOf('Region,Sales;North,11;South,21')];
  const outcome = async (text, first, second) => {
    const [{ verdict, source }] = await check(text, [
      { table: a, ...first },
      { table: b, ...second },
    ]);
    return `${verdict} by ${source}`;
  };
  const files = [{ name: 'data/sales_2022.csv' }, { name: 'data/sales_2023.csv' }];
  expect(await outcome('# 2023\nNorth had sales of 10.', ...files)).toBe('refuted by data/sales_2023.csv');
  expect(await outcome('North had sales of 10.', { line: 40 }, { line: 3 })).toBe('refuted by table 2');
  expect(await outcome('North had sales of 11.')).toBe('supported by table 2');
});

test("a table's name may be all that it shares with a sentence", async () => {
  const table = tableOf('Region,2022,2023;North,100,120;West,50,65');
  const [result] = await check('# 2023\n## West\nSales were 65.', [{ name: 'sales.csv', table }]);
  expect([result.verdict, result.reading]).toEqual(['supported', 'In 2023, for West, Sales were 65.']);
});

test.each([
  ['Revenue was 105 in 2023. It rose 5%.', 'In 2023, Revenue rose 5%.'],
  ['In 2023, revenue was 105, up from 100 in 2022. Costs fell.', 'In 2023, Costs fell.'],
  ['# Report 2023\n## Revenue\nIt rose 5%.', 'In 2023, Revenue rose 5%.'],
  ['In 2022:\n- Costs were 80', 'In 2022, Costs were 80'],
  ['# 2023\nThere were 7 orders in Q3.', 'There were 7 orders in Q3 2023.'],
  ['# 2023\n## Q3\nThere were 7 orders.', 'In Q3 2023, there were 7 orders.'],
  ['Lisbon opened in 2016. It is busy. Its staff number 42.', "Lisbon's staff number 42."],
  ['## Oslo\n- Opened in 2019', 'Oslo opened in 2019'],
  ['## Oslo\nThe office has 18 staff.', 'For Oslo, the office has 18 staff.'],
  ['Revenue rose 50%, and we expect more.', 'Revenue rose 50%.'],
  ['We will hire, but Oslo has 19 staff.', 'Oslo has 19 staff.'],
  ['We are pleased to report that Oslo has 19 staff.', 'Oslo has 19 staff.'],
])('reads %j as %j', async (text, reading) => {
  expect((await check(text)).at(-1).reading).toBe(reading);
});

test.each([
  '# 2023\nLisbon has 42 staff.',
  '# 2023\nRevenue was 100 in 2022.',
  '# 2023\nRevenue rose every year.',
  '# 2019\nRevenue was 100.',
  '# 2022 and 2023\nRevenue was 100.',
  'Revenue was 105 in 2023.\n\nIt rose 5%.',
  '# Summary\nIt rose 5%.',
  'Lisbon and Oslo are open. It has 42 staff.',
  'Lisbon is open. It is clear that Oslo has 18 staff.',
  '## Oslo\nLisbon has 42 staff.',
  '## Oslo\nThere are 60 staff in total.',
])('leaves %j as it is', async (text) => {
  expect((await check(text)).at(-1).reading).toBeUndefined();
});

test.each([
  ['We plan to hire 10 staff in Oslo.', 'plan'],
  ['Revenue is expected to reach 120.', 'plan'],
  ['We believe Lisbon is our best office.', 'opinion'],
  ['Lisbon had a wonderful year.', 'opinion'],
  ['Why did costs fall 12%?', 'question'],
  ['Table 2 shows staff by office.', 'signpost'],
  ['Oslo held the summer party in June 2023.', 'unrelated'],
  ['We value our staff.', 'unrelated'],
  ['No one was hurt.', 'unrelated'],
  ['Oslo has 99 staff. <!-- adduce: ignore -->', 'waived'],
  ['Lisbon has an impressive 99 staff.', undefined],
  ['As expected, revenue fell.', undefined],
  ['Lisbon is in Spain.', undefined],
  ['We sold 2000 bicycles.', undefined],
  [`Lisbon has ${'very '.repeat(400)}many staff.`, undefined],
])('exempts case %# as $1', async (text, exempt) => {
  const [result] = await check(text, undefined, () => 'refuted');
  expect([result.exempt, fails(result, 'unknown')]).toEqual([exempt, !exempt]);
});

test.each([
  [{}, 'There is no table or document to check the text against.'],
  [{ tables: [offices] }, 'Tables need a "tableVerifier".'],
  [{ documents }, 'Documents need a "documentVerifier".'],
  [{ tables: [[['a'], [1]]] }, 'Table 1 is not a table; make it with createTable.'],
  [{ documents: ['Text.'] }, 'Document 1 needs a "text" and a "source".'],
])('refuses bad options, case %#', async (options, message) => {
  await expect(checkText('One.', options)).rejects.toThrow(new InputError(message));
});
