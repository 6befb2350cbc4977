import { expect, it } from 'vitest';
import { parseCsv } from '../csv.js';
import { jsonLinesTable, jsonTable } from './json.js';

const clean = parseCsv('Port,2024,Share\nOslo,12,1.125\nRiga,7,');
const [oslo, riga] = ['{"Port": "Oslo", "2024": 12, "Share": 1.125}', '{"2024": 7, "Port": "Riga"}'];

it.each([
  ['records', `[${oslo}, ${riga}]`],
  ['lines', `${oslo}\n${riga}\n`],
  ['a wrapper', `{"count": 2, "ports": [${oslo}, ${riga}]}`],
  ['lists', '[["Port", 2024, "Share"], ["Oslo", 12, 1.125], ["Riga", 7, NaN]]'],
  ['split', '{"columns": ["Port", 2024, "Share"], "index": [0, 1], "data": [["Oslo", 12, 1.125], ["Riga", 7, null]]}'],
  ['columns', '{"Port": ["Oslo", "Riga"], "2024": [12, 7], "Share": [1.125, -Infinity]}'],
  ['numbered', '{"Port": {"0": "Oslo", "1": "Riga"}, "2024": {"0": 12, "1": 7}, "Share": {"0": 1.125, "1": null}}'],
])('gives the clean table: %s', (_, text) => {
  expect(jsonTable(text, {})).toEqual(clean);
});

it('reads JSON Lines, and names a bad line', () => {
  expect(jsonLinesTable(`${oslo}\r\n\r\n${riga}`, {})).toEqual(clean);
  expect(jsonLinesTable(`[${oslo},\n${riga}]`, {})).toEqual(clean);
  expect(() => jsonLinesTable(`${oslo}\n\n{"Port"`, {})).toThrow('Line 3 is not valid JSON.');
  expect(() => jsonLinesTable(`${oslo}\n\n7`, {})).toThrow('Line 3 is not a row');
});

it('reads an object as an entity', () => {
  const text = '{"Name": "Kestrel", "Id": 12345678901234567891, "Hull": {"length": 41.5}, "Ports": ["Oslo", "Riga"]}';
  expect(jsonTable(text, {})).toEqual({
    kind: 'entity',
    header: ['', ''],
    rows: [
      ['Name', 'Kestrel'],
      ['Id', '12345678901234567891'],
      ['Hull length', '41.5'],
      ['Ports', 'Oslo, Riga'],
    ],
    origin: { rows: [1, 2, 3, 4], column: 0 },
  });
});

it('labels records by their keys', () => {
  expect(jsonTable('{"Oslo": {"2023": 1, "2024": 2}, "Riga": {"2023": 3, "2024": 4}}', {})).toEqual(
    parseCsv(',2023,2024\nOslo,1,2\nRiga,3,4'),
  );
});

it('keeps the names as the header, and a number apart from decimal commas', () => {
  expect(jsonTable('[{"a": "x", "b": "2,5"}, {"a": "y", "b": 1.125}, {"a": "z", "b": "shut"}]', {})).toMatchObject({
    header: ['a', 'b'],
    rows: [
      ['x', '2.5'],
      ['y', '1.125'],
      ['z', 'shut'],
    ],
  });
});

it('chooses among several lists', () => {
  const text = `{"ships": [{"Name": "Kestrel"}], "ports": [${oslo}, ${riga}]}`;
  expect(() => jsonTable(text, {})).toThrow('--sheet: 1 "ships", 2 "ports".');
  expect(jsonTable(text, { sheet: 'ports' })).toEqual(clean);
});

it.each([
  ['[]', 'The table is empty.'],
  ['7', 'neither a list of records nor an object'],
  ['[{"a": 1},\n{"a": 2 "b": 3}]', 'not valid JSON at line 2'],
])('refuses %s', (text, message) => {
  expect(() => jsonTable(text, {})).toThrow(message);
});
