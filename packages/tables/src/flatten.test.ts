import fc from 'fast-check';
import { expect, it } from 'vitest';
import { createTable, flattenTable, TABLE_KINDS } from './index.js';

const ports = createTable({
  caption: 'Ports',
  header: ['Port', 'Berths', ''],
  rows: [
    ['Carrow', 22, 'tidal'],
    ['Eelstow', null, 'dry'],
  ],
});
const light = createTable({
  caption: 'Gull Light',
  rows: [
    ['Height:', '12 m'],
    ['Owner', 'Keel Ltd.'],
  ],
});
const grouped = ({ text, spans }) =>
  spans.map(({ start, end, group }) => `${text.slice(start, end)}/${group}`).join(' ');

it('writes a grid in table order, with a group for each column', () => {
  const flat = flattenTable(ports, { style: 'grid', selection: { rows: [1, 0], columns: [0, 1] } });
  expect(flat.text).toBe('Ports. Port | Berths. Carrow | 22. Eelstow | .');
  expect(grouped(flat)).toBe('Ports/1 Port/2 Berths/3 Carrow/2 22/3 Eelstow/2');
});

it("labels cells in the selection's order, without empty cells or headers", () => {
  const flat = flattenTable(ports, { style: 'labelled', selection: { rows: [1, 0], columns: [0, 1, 2] } });
  expect(flat.text).toBe('Ports. Port is Eelstow, dry. Port is Carrow, Berths is 22, tidal.');
  expect(flat.spans[2]).toEqual({ start: 15, end: 22, role: 'cell', row: 1, column: 0, group: 2 });
});

it('gives each property of an entity its own group', () => {
  const flat = flattenTable(light, { style: 'labelled' });
  expect(flat.text).toBe('Gull Light. Height: 12 m. Owner: Keel Ltd.');
  expect(grouped(flat)).toBe('Gull Light/1 Height/2 12 m/2 Owner/3 Keel Ltd./3');
});

it("adds a matrix's row labels to any selection", () => {
  const selection = { rows: [0], columns: [1] };
  expect(flattenTable({ ...ports, kind: 'matrix' }, { style: 'labelled', selection }).text).toBe(
    'Ports. Carrow: Berths is 22.',
  );
});

it('applies a cut', () => {
  const selection = { rows: [1], columns: [0, 1], cut: { caption: 0, header: 1, cells: [1], focus: ['ltd'] } };
  expect(flattenTable(light, { style: 'labelled', selection }).text).toBe('Owner: Ltd.');
});

it('gives every filled cell one span, in order, that holds its text', () => {
  const cells = fc.array(fc.string({ unit: fc.constantFrom('a', '7', ' ', '.', '|', '😀') }), { maxLength: 4 });
  const styles = fc.constantFrom('grid', 'labelled');
  fc.assert(
    fc.property(cells, fc.array(cells), fc.constantFrom(...TABLE_KINDS), styles, (header, rows, kind, style) => {
      const table = createTable({ header, rows: [...rows, ['x']], kind, caption: 'c' });
      const { text, spans } = flattenTable(table, { style });
      const owners = new Map();
      for (const [i, { start, end, role, row, column, group }] of spans.entries()) {
        expect(start).toBeGreaterThan(spans[i - 1]?.end ?? -1);
        const source = { caption: table.caption, header: table.header[column], cell: table.rows[row]?.[column] };
        expect(text.slice(start, end)).toBe(source[role]);
        owners.set(`${role === 'caption' || (kind === 'entity' ? row : column)} ${group}`, group);
      }
      expect([...owners.values()]).toEqual(Array.from(owners, (_, i) => i + 1));
      expect(spans.filter((span) => span.role === 'cell')).toHaveLength(table.rows.flat().filter(Boolean).length);
    }),
    { seed: 1 },
  );
});
