import { expect, it } from 'vitest';
import { parseCsv } from '../csv.js';
import { findTables } from './find.js';
import { htmlTable } from './html.js';

const read = (rows, options = {}) => htmlTable(`<table>${rows}</table>`, options);

it.each(['th', 'td'])('reads spans, titles, sections and notes, with headings in <%s>', (tag) => {
  const table = read(
    `<caption>Dues</caption><tr><th colspan=4>In pounds
    <tr><th rowspan=2>Coast<th rowspan=2>Port<th colspan=2>2024<tr><th>H1<th>H2
    <tr><th colspan=4>Open
    <tr><td rowspan=2>North<td>Oslo<sup>[1]</sup><td><span style="display: none">001</span>1<td>2
    <tr><td>Riga<td colspan=2>shut
    <tfoot><tr><td colspan=2>Total<td>1<td>2<tr><td colspan=4>Source: port offices`.replaceAll('<th', `<${tag}`),
  );
  expect(table).toEqual({
    kind: 'relational',
    caption: 'Dues In pounds Source: port offices',
    header: ['Coast', 'Port', '2024 H1', '2024 H2'],
    rows: [
      ['Open', '', '', ''],
      ['North', 'Oslo', '1', '2'],
      ['North', 'Riga', 'shut', 'shut'],
      ['Total', '', '1', '2'],
    ],
    origin: { rows: [4, 5, 6, 7], column: 0 },
  });
});

it.each([
  ['<tr><th>Site<th>Depth<tr><th><th>m<tr><td>A<td>3', 'Site,Depth\n,m\nA,3'],
  ['<tr><td><th>Sales<tr><th>Oslo<td>1.250,5', ',Sales\nOslo,"1,250.5"'],
  ['<tr><td><td colspan=2>Sales<tr><td>Port<td>Q1<td>Q2<tr><td>Oslo<td>1<td>2', '\nPort,Sales Q1,Sales Q2\nOslo,1,2'],
  [
    '<tr><th colspan=2>Name<th>Age<tr><td>Ann<td>Lee<td>30<tr><td>Bo<td>Ek<td>41',
    'Name,Name,Age\nAnn,Lee,30\nBo,Ek,41',
  ],
  ['<tr><th>Port<tr><td>Oslo<tr><td>Riga', 'Port\nOslo\nRiga'],
  ['<tr><th>Port<th>Ships<tr><td>Oslo<td>1<tr><th>Port<th>Ships<tr><td>Riga<td>2', 'Port,Ships\nOslo,1\n\nRiga,2'],
])('gives what the CSV gives: %s', (rows, csv) => {
  expect(read(rows)).toEqual(parseCsv(csv));
});

it('reads an infobox as an entity', () => {
  expect(read('<tr><th colspan=2>Kestrel<tr><th>Flag<td>Malta<tr><th>Type<td>Ferry')).toMatchObject({
    kind: 'entity',
    caption: 'Kestrel',
    rows: [
      ['Flag', 'Malta'],
      ['Type', 'Ferry'],
    ],
  });
});

const ships = (count) => `<table><tr><th>Port<th>Ships\n<tr><td>Oslo<td>${count}</table>`;
const page = `<table><tr><td>Menu<tr><td><h2>Ships in 2023</h2>\n${ships(1)}
<figure>${ships(2)}<figcaption>Ships in 2024</figcaption></figure></table>`;

it('chooses by number or caption, and passes over a table that lays out the page', () => {
  expect(['1', 2, 'ships in 2023', '2024'].map((sheet) => htmlTable(page, { sheet }).rows[0][1])).toEqual([
    '1',
    '2',
    '1',
    '2',
  ]);
  expect(() => htmlTable(page, {})).toThrow('2 tables; choose one with --sheet: 1 "Ships in 2023", 2 "Ships in 2024".');
  expect(() => htmlTable(page, { sheet: 'ships' })).toThrow('2 tables that match "ships"');
});

it('refuses spans past the limit', () => {
  expect(() => read('<tr><td colspan=1000>a'.repeat(2001))).toThrow('2,000,000 cells');
});

it('finds the lines of each table in HTML', async () => {
  expect(await findTables(page, 'html')).toMatchObject([
    { firstLine: 2, lastLine: 3 },
    { firstLine: 4, lastLine: 5 },
  ]);
});

it('finds every table in Markdown, and says why one is refused', async () => {
  const text = `---
title: Report
---
[home]: ./index.md

## Fleet

Table 1. Ships by port.

| Port | Ships |
|:-----|------:|
| **Oslo** \\| Fjord | <5 |
| [Riga][home] | 7 |

\`\`\`
| not | one |
|---|---|
| a | b |
\`\`\`

## Kestrel

> | Length | 41 m |
> |---|---|
> | Flag | Malta |

${ships(3)}

| a | b |
|---|---|
|   |   |
`;
  expect(await findTables(text.replaceAll('\n', '\r\n'), 'markdown')).toMatchObject([
    {
      firstLine: 10,
      lastLine: 13,
      table: {
        caption: 'Fleet: Table 1. Ships by port.',
        rows: [
          ['Oslo | Fjord', '<5'],
          ['Riga', '7'],
        ],
        origin: { rows: [2, 3] },
      },
    },
    { firstLine: 23, lastLine: 25, table: { kind: 'entity', caption: 'Kestrel' } },
    { firstLine: 27, lastLine: 28, table: { rows: [['Oslo', '3']] } },
    { firstLine: 30, lastLine: 32, error: 'The table has a header but no data rows.' },
  ]);
});
