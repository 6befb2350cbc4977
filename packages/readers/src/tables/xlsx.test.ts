import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { cellAddress } from '@adduce/tables';
import { expect, it } from 'vitest';
import { parseCsv } from '../csv.js';
import { readTable } from '../read.js';
import { xlsxTable } from './xlsx.js';
import { readCells } from './xlsx-sheet.js';

const sample = (name) => fileURLToPath(new URL(`../../samples/${name}`, import.meta.url));
const [ports, accounts] = [sample('ports.xlsx'), sample('accounts.xlsx')];

it('reads the only shown sheet with data as its CSV, with its own addresses', async () => {
  const table = await readTable(ports);
  expect(table).toEqual(
    parseCsv(
      '\n,Harbour dues\n\n,Port,Opened,Share,Fees\n,Oslo,2024-04-03,12.5%,"£1,250.50"\n,Malmö,2024-05-06,30.0%,£980.00\n\n,Source: port offices',
    ),
  );
  expect(cellAddress(table, 1, 3)).toBe('E6');
});

it('joins merged headings, and repeats a merged label down but not across', async () => {
  expect(await readTable(accounts, { sheet: 'sales & costs' })).toMatchObject({
    header: ['Region', 'Town', 'Sales 2023 H1', 'Sales 2023 H2', 'Sales 2024 H1', 'Sales 2024 H2'],
    rows: [
      ['North', 'Oslo', '1', '2', '3', '4'],
      ['North', 'Riga', '5', '6', '7', '8'],
      ['Total', '', '6', '8', '10', '12'],
    ],
    origin: { rows: [4, 5, 6], column: 0 },
  });
});

it('shows numbers in their formats, unless that would hide their value', async () => {
  expect(Object.fromEntries((await readTable(accounts, { sheet: 2 })).rows)).toEqual({
    sum: '0.3',
    long: '123456789012',
    grouped: '1,150',
    typed: '2.5',
    euros: '1,234.50 €',
    loss: '$(1,200.00)',
    nil: '0',
    red: '-5.0',
    millions: '2.5M',
    month: 'Mar-24',
    named: '3 April 2024',
    stamp: '2024-04-03 12:00',
    hours: '36:00',
    tiny: '0.00000012',
    flag: 'TRUE',
    raised: '12^3',
  });
});

it.each([
  [accounts, undefined, 'There are 2 sheets; choose one with --sheet: 1 "Sales & costs", 2 "Formats".'],
  [accounts, '3', 'There is no sheet "3"; choose from 1 "Sales & costs", 2 "Formats".'],
  [ports, 'Blank', 'The table is empty.'],
  [ports, 'Lists', 'The formula in B2 has no saved value'],
])('says why a sheet is refused: %#', async (path, sheet, message) => {
  await expect(readTable(path, { sheet })).rejects.toThrow(message);
});

it('refuses a part that unpacks past the limit, without unpacking it', () => {
  const zip = readFileSync(accounts);
  zip.writeUInt32LE(200_000_001, zip.lastIndexOf('xl/worksheets/sheet2.xml') - 46 + 24);
  expect(() => xlsxTable(zip, { sheet: 2 })).toThrow('limit of 200 MB');
});

it('reads prefixed cells that give no address, and refuses one far out', () => {
  const cellsOf = (xml) => readCells(xml, [], () => String).rows.map(({ number, cells }) => [number, ...cells]);
  const inline = '<x:c t="inlineStr"><x:is><x:t>A &amp; &#128674;</x:t></x:is></x:c>';
  expect(cellsOf(`<x:sheetData><x:row/><x:row>${inline}<x:c><x:v>2</x:v></x:c></x:row></x:sheetData>`)).toEqual([
    [2, 'A & 🚢', '2'],
  ]);
  expect(() => cellsOf('<row r="9000"><c r="XFD9000"><v>1</v></c></row>')).toThrow('2,000,000 cells');
});
