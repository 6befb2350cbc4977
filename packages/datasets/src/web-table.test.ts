import { expect, it } from 'vitest';
import { parseWebTable } from './web-table.js';

const td = (text, attributes = '') => `<td ${attributes}>${text}</td>`;
const th = (text, attributes = '') => `<th ${attributes}>${text}</th>`;
const table = (...rows) => `<table>${rows.map((cells) => `<tr>${cells.join('')}</tr>`).join('')}</table>`;
const plain = (...rows) => table(...rows.map((row) => row.map((text) => td(text))));

it('reads titles, spans, row headers, sections and short rows', () => {
  const html = table(
    [td('Doses', 'colspan="100"')],
    [th('Group', 'rowspan="2"'), th('Dose', 'colspan="2"')],
    [th('Low'), th('High')],
    [td('<hr/>', 'colspan="3"')],
    [td('Adults', 'colspan="3"')],
    [th('A', 'rowspan="2"'), td('&lt;01'), td('10<sup>3</sup>')],
    [td('two<br/>a <i>day</i>')],
  );
  expect(parseWebTable(html)).toEqual({
    titles: ['Doses'],
    header: ['Group', 'Dose Low', 'Dose High'],
    rows: [['Adults'], ['A', '<01', '10^3'], ['A', 'two a day', '']],
  });
});

it.each([
  [plain(['Town', '2019', '2020'], ['Oslo', '1', '2']), ['Town', '2019', '2020']],
  [plain(['Town', 'Beds'], ['Oslo', '12']), ['Town', 'Beds']],
  [plain(['<b>Town</b>', '<b>Coast</b>'], ['Oslo', 'south']), ['Town', 'Coast']],
  [plain(['Colour', 'red'], ['Taste', 'sour']), []],
  [plain(['Oslo', '1', '2'], ['Riga', '3', '4']), []],
  [table([th('Oslo'), th('1.5%')], [td('Riga'), td('2.5%')]), []],
])('finds the header of %s', (html, header) => {
  expect(parseWebTable(html).header).toEqual(header);
});

it('keeps the first of sections that repeat the header', () => {
  const header = ['Town', 'Beds', 'Staff'];
  expect(parseWebTable(plain(['North'], header, ['Oslo', '1', '2'], ['South'], header, ['Rome', '3', '4']))).toEqual({
    titles: [],
    header,
    rows: [['North'], ['Oslo', '1', '2'], ['South'], ['Rome', '3', '4']],
  });
});

it('reads a table inside a layout table once', () => {
  expect(parseWebTable(plain([plain(['Oslo', '', '12'])])).rows).toEqual([['Oslo', '12']]);
});
