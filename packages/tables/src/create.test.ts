import { InputError } from '@adduce/verdict';
import { expect, it } from 'vitest';
import { createTable } from './create.js';

it('takes parts, rows or records', () => {
  const expected = { kind: 'relational', header: ['Port', 'Berths'], rows: [['Carrow', '22']] };
  expect(createTable({ header: ['Port', 'Berths'], rows: [['Carrow', 22]] })).toEqual(expected);
  expect(createTable([expected.header, ['Carrow', 22]])).toEqual(expected);
  expect(createTable([{ Port: 'Carrow', Berths: 22 }])).toEqual(expected);
});

it('writes values as tidy text', () => {
  const row = ['\ufeff a\u00a0 b\r\nc ', 0, false, null, Number.NaN, ['x', 'y'], { size: 2 }, 10n];
  expect(createTable({ rows: [row] }).rows).toEqual([['a b c', '0', 'false', '', '', 'x, y', 'size: 2', '10']]);
  const dates = [new Date('2024-05-06'), new Date('2024-05-06T07:08:00Z'), new Date(Number.NaN)];
  expect(createTable({ rows: [dates] }).rows).toEqual([['2024-05-06', '2024-05-06T07:08:00.000Z', '']]);
});

it('pads the header and the rows to the longest', () => {
  const { header, rows } = createTable([['a'], [1, 2, 3], []]);
  expect([header, ...rows].map((cells) => cells.join('|'))).toEqual(['a||', '1|2|3', '||']);
});

it("takes every record's fields, whatever their names", () => {
  const { header, rows } = createTable(JSON.parse('[{"__proto__": 1}, {"constructor": 2}]'));
  expect([header, ...rows].map((cells) => cells.join('|'))).toEqual(['__proto__|constructor', '1|', '|2']);
});

it('keeps a given kind, caption and origin', () => {
  const origin = { rows: [4], column: 1 };
  const table = createTable({ rows: [['a', 'b']], kind: 'matrix', caption: ' Tides ', origin });
  expect(table).toMatchObject({ kind: 'matrix', caption: 'Tides', origin });
});

it.each([
  [[], /no data/],
  [[['only', 'a header']], /no data/],
  [[['a'], [' '], [null]], /no data/],
  [null, /list of rows/],
  ['a,b', /list of rows/],
  [[['a'], 'b'], /row 1 .* not a list/],
  [[{ a: 1 }, 2], /Row 2 .* not a record/],
  [{ header: 'a', rows: [[1]] }, /header/],
  [{ rows: [[1]], kind: 'pivot' }, /"pivot"/],
  [{ rows: [[1]], origin: { rows: [], column: 0 } }, /origin/],
])('refuses %j', (input, message) => {
  expect(() => createTable(input)).toThrow(InputError);
  expect(() => createTable(input)).toThrow(message);
});
