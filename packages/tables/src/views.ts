import { periods } from '@adduce/text';
import { type Field, readAmount, readField, statedUnit } from './field.js';
import { mergeHeaders } from './headers.js';
import { mostly } from './kind.js';
import type { Table } from './table.js';

/** A table as records with typed fields. In a turned view, each column is a record and each row a field. */
export interface View {
  turned: boolean;
  fields: Field[];
  /** The records that hold data, and those that are totals or subtotals, which a claim can name but a sum must skip. */
  data: number[];
  totals: number[];
  /** The field that makes the records a series in time: each has a period of its own. */
  time?: Field;
}

const TOTAL =
  /^(?:grand |sub[- ]?)?totals?\b|\b(?:sub[- ]?)?totals?(?: \(.*\))?:?$|^(?:overall|average|mean|sum|all \p{L}+|all|full[- ]year|ytd)\b(?: \S+)?$/iu;
const MOST_TURNED = 100;

const views = new WeakMap<Table, View[]>();

/** The ways in which a table can be read: upright, turned, or both. It is read once. */
export function viewsOf(table: Table): View[] {
  if (!views.has(table)) views.set(table, readViews(table));
  return views.get(table) as View[];
}

function readViews(table: Table): View[] {
  const { header, rows, sections } = structureOf(table);
  const stated = statedUnit([table.caption, header[0]].join(' '));
  const textAt = (row: number, column: number) => table.rows[row][column];

  function turn(label: number, columns: number[]): View {
    const everywhere = { ...stated, scale: stated.scale ?? statedUnit(header[columns[0]]).scale };
    const names = readField(
      '',
      columns.map((column) => header[column]),
      () => undefined,
    );
    const fields = rows.map((row, record) => {
      const cells = columns.map((column) => textAt(row, column));
      return {
        ...readField(textAt(row, label), cells, (at) => ({ row, column: columns[at] }), everywhere),
        section: sections[record],
      };
    });
    const isTotal = (at: number) => TOTAL.test(names.texts[at]) || (names.type === 'date' && !names.periods?.[at]);
    return viewOf(true, [names, ...fields], isTotal);
  }
  if (table.kind === 'entity') return [turn(0, [1])];

  const labels = (row: number) =>
    table.rows[row]
      .filter(Boolean)
      .slice(0, 2)
      .filter((text) => !readAmount(text));
  const isTotal = rows.map((row) => labels(row).some((text) => TOTAL.test(text)));
  const fields = header.map((name, column) => {
    const cells = rows.map((row) => textAt(row, column));
    return readField(name, cells, (record) => ({ row: rows[record], column }), stated);
  });
  const grouping = sections.some(Boolean)
    ? [
        readField(
          '',
          sections.map((name) => name ?? ''),
          () => undefined,
        ),
      ]
    : [];
  const upright = viewOf(false, [...fields, ...grouping], (record) => isTotal[record]);

  const amounts = [...fields.keys()].filter((column) => column > 0 && fields[column].type === 'number');
  const label = fields.findIndex(({ type }) => type === 'text');
  const dated = amounts.filter((column) => fields[column].period);
  const { unit } = fields[amounts[0]] ?? {};
  const alike =
    (unit || table.kind === 'matrix' || amounts.length === header.length - 1) &&
    amounts.length >= 3 &&
    mostly(amounts, (column) => fields[column].unit === unit);
  if (label < 0 || rows.length > MOST_TURNED || !(alike || dated.length >= 2)) return [upright];
  return [upright, turn(label, amounts)];
}

function viewOf(turned: boolean, fields: Field[], isTotal: (record: number) => boolean): View {
  const records = [...fields[0].texts.keys()];
  const [data, totals] = [records.filter((record) => !isTotal(record)), records.filter(isTotal)];
  const isSeries = ({ type, numbers }: Field) =>
    type === 'date' && new Set(data.map((record) => numbers[record])).size === data.length;
  return { turned, fields, data, totals, time: data.length > 1 ? fields.slice(0, 1).find(isSeries) : undefined };
}

/** Finds further rows of the header, and rows that only head a section. `rows` are the rest. */
function structureOf({ kind, header, rows: all }: Table): {
  header: string[];
  rows: number[];
  sections: (string | undefined)[];
} {
  const isAmount = (text: string) => Boolean(readAmount(text)) && !periods(text).length;
  const isHeading = ([label, ...cells]: string[]) =>
    cells.some(Boolean) && !cells.some(isAmount) && (!label || cells.some((text) => periods(text).length));
  const hasGaps = header.slice(1).includes('') && kind !== 'entity';
  const depth = hasGaps
    ? Math.max(
        0,
        all.slice(0, 4).findIndex((row) => !isHeading(row)),
      )
    : 0;

  // A label alone may also be a record whose cells are empty. Sections start at the top, or are those of a statement.
  const isLabel = (cells: string[]) => cells.length > 2 && cells.findLastIndex(Boolean) <= 0;
  const hasSections = isLabel(all[depth]) || (kind === 'matrix' && all.some(([label]) => TOTAL.test(label)));
  const rows: number[] = [];
  const sections: (string | undefined)[] = [];
  let section: string | undefined;
  for (let row = depth; row < all.length; row++) {
    const cells = all[row];
    if (isLabel(cells) && (hasSections || /^$|:$/.test(cells[0]))) section = cells[0] || undefined;
    else {
      rows.push(row);
      sections.push(section);
    }
  }
  return { header: depth ? mergeHeaders([header, ...all.slice(0, depth)]) : header, rows, sections };
}
