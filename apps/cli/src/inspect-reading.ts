import { cellAddress, type Field, type Table, type View, viewsOf } from '@adduce/tables';

export type Reading = ReturnType<typeof readingOf>;
export type ViewReading = Reading['views'][number];

const DAY = 86_400_000;

/** How a table was read, as plain data. Places are a spreadsheet's: a letter for a column, and a number for a row. */
export function readingOf(table: Table) {
  const { kind, caption = null, header, rows } = table;
  return {
    kind,
    caption,
    header,
    rows: rows.length,
    range: `${cellAddress(table, 0, 0)}:${cellAddress(table, rows.length - 1, header.length - 1)}`,
    views: viewsOf(table).map((view) => viewReading(table, view)),
  };
}

function viewReading(table: Table, { turned, fields, data, totals, time, panel }: View) {
  const placeOf = (field: Field, record: number, part: 'row' | 'column') => {
    const cell = field.cellOf(record);
    return cell ? cellAddress(table, cell.row, cell.column).replace(part === 'row' ? /\D/g : /\d/g, '') : null;
  };
  const [fieldPart, recordPart] = turned ? (['row', 'column'] as const) : (['column', 'row'] as const);
  // A turned view starts with the names of its records. An upright one ends with its sections and the parts of cells.
  const own = turned ? fields.slice(1) : fields.slice(0, table.header.length);
  const grouping = turned ? undefined : fields.slice(own.length).find((field) => !field.cellOf(0));
  const sections = grouping?.texts ?? own.map(({ section }) => section ?? '');
  const nameOf = (field: Field) => field.name || (turned ? 'the header' : `column ${placeOf(field, 0, 'column')}`);
  const timeField = time ?? panel?.time;
  return {
    turned,
    records: data.length,
    fields: own.map((field) => ({
      place: placeOf(field, Math.max(0, field.texts.findIndex(Boolean)), fieldPart),
      name: field.name,
      type: field.type,
      unit: field.unit?.symbol ?? null,
      scale: field.scale,
      empty: data.filter((record) => !field.texts[record]).length,
      ...rangeOf(field, data),
    })),
    totals: totals.map((record) => ({
      place: own[0] ? placeOf(own[0], record, recordPart) : null,
      label: fields.find(({ texts }) => texts[record])?.texts[record] ?? '',
    })),
    sections: [...new Set(sections.filter(Boolean))],
    series: timeField
      ? {
          time: nameOf(timeField),
          key: panel ? nameOf(panel.key) : null,
          first: timeField.texts[data[0]],
          last: timeField.texts[data[data.length - 1]],
        }
      : null,
  };
}

/** The least and greatest values show what a scale, a decimal mark or the order of day and month came to. */
function rangeOf({ type, numbers, periods, texts }: Field, data: number[]) {
  const valued = type === 'number' || type === 'date' ? data.filter((record) => !Number.isNaN(numbers[record])) : [];
  if (valued.length === 0) return { min: null, max: null };
  const shown = (record: number) => {
    if (type === 'number') return Number(numbers[record].toPrecision(15));
    const { year, days } = periods?.[record] ?? {};
    return year && days ? new Date(numbers[record] * DAY).toISOString().slice(0, 10) : texts[record];
  };
  return {
    min: shown(valued.reduce((least, record) => (numbers[record] < numbers[least] ? record : least))),
    max: shown(valued.reduce((most, record) => (numbers[record] > numbers[most] ? record : most))),
  };
}
