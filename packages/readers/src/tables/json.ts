import { createTable, TABLE_KINDS, type Table } from '@adduce/tables';
import { InputError } from '@adduce/verdict';
import { withDecimalPoints } from '../decimals.js';
import type { ReadOptions } from '../table.js';
import { choose } from './choose.js';
import { parseJson, syntaxError } from './json-text.js';
import { headedSheet, listsSheet, recordsSheet } from './records.js';
import { type Sheet, sheetTable } from './sheet.js';
import { flatEntries, isRecord, valueText } from './values.js';

type Fields = Map<string, unknown>;

const HOLDS_ROWS = /^(?:data|rows|records|items|results|values?)$/i;
/** An object with more than these beside a list of records describes a thing, and does not just wrap the list. */
const MOST_WRAPPER_FIELDS = 3;

export function jsonTable(text: string, options: ReadOptions): Table {
  let value: unknown;
  try {
    value = parseJson(text);
  } catch {
    // pandas and Spark give JSON Lines this name too.
    if (/^\s*\{.*\}[ \t]*[\r\n]\s*\{/.test(text)) return jsonLinesTable(text, options);
    throw syntaxError(text);
  }
  if (isRecord(value)) return objectTable(value, options);
  if (!Array.isArray(value)) throw new InputError('It holds neither a list of records nor an object.');
  choose([{ name: '' }], options.sheet, 'table');
  return sheetTable(listSheet(value), options);
}

export function jsonLinesTable(text: string, options: ReadOptions): Table {
  if (/^\s*\[\s*\{/.test(text)) return jsonTable(text, options);
  const lines = text.split(/\r\n?|\n/).flatMap((line, index) => (line.trim() ? { line, number: index + 1 } : []));
  const items = lines.map(({ line, number }) => {
    try {
      return parseJson(line);
    } catch {
      throw new InputError(`Line ${number} is not valid JSON.`);
    }
  });
  return sheetTable(
    listSheet(items, (index) => `Line ${lines[index].number}`),
    options,
  );
}

function listSheet(items: unknown[], place = (index: number) => `Item ${index + 1}`): Sheet {
  const isAlike = Array.isArray(items[0]) ? Array.isArray : isRecord;
  const odd = items.findIndex((item) => item !== null && !isAlike(item));
  if (odd >= 0) throw new InputError(`${place(odd)} is not a row: rows must be all objects or all lists.`);
  return isAlike === isRecord
    ? recordsSheet(items.map((item) => (isRecord(item) ? item : {})))
    : listsSheet(items.map((item) => (Array.isArray(item) ? item : [])));
}

function objectTable(object: Record<string, unknown>, options: ReadOptions): Table {
  const fields: Fields = new Map(Object.entries(object).map(([name, value]) => [name.trim(), value]));
  const lists = [...fields].flatMap(([name, items]) =>
    Array.isArray(items) &&
    (isRecord(items[0]) || Array.isArray(items[0]) || (items.length === 0 && HOLDS_ROWS.test(name)))
      ? { name, items }
      : [],
  );
  const holders = lists.filter(({ name }) => HOLDS_ROWS.test(name));
  const isWrapper = holders.length > 0 || (lists.length > 0 && fields.size - lists.length <= MOST_WRAPPER_FIELDS);
  if (options.sheet !== undefined && lists.length === 0) choose([{ name: '' }], options.sheet, 'table');
  else if (options.sheet !== undefined || (isWrapper && (options.kind !== 'entity' || holders.length > 0))) {
    const { items } = choose(lists, options.sheet, 'table', (list) => holders.length === 0 || holders.includes(list));
    return sheetTable(wrappedSheet(items, fields), options);
  }
  const sheet = options.kind === 'entity' ? undefined : keyedSheet(fields);
  return sheet ? sheetTable(sheet, options) : entityTable(object, options);
}

/** Rows beside their `header` and `caption`, as in a claims file, or beside their `columns`, as pandas splits them. */
function wrappedSheet(items: unknown[], fields: Fields): Sheet {
  const header = fields.get('header') ?? fields.get('headers') ?? fields.get('columns');
  const isHeaded = Array.isArray(header) && !header.some(isRecord) && items.every(Array.isArray);
  return {
    ...(isHeaded ? headedSheet(header, items as unknown[][]) : listSheet(items)),
    caption: valueText(fields.get('caption') ?? fields.get('title')),
    kind: TABLE_KINDS.find((kind) => kind === fields.get('kind')),
  };
}

/** An object of whole columns, as lists or keyed by row number, or of like records keyed by their names. */
function keyedSheet(fields: Fields): Sheet | undefined {
  const values = [...fields.values()];
  if (values.length < 2 || !values.every((value): value is object => Array.isArray(value) || isRecord(value))) return;
  const keys = Object.keys(values[0]);
  const shape = keys.toSorted().join();
  if (keys.length === 0 || values.some((value) => Object.keys(value).sort().join() !== shape)) return;
  if (keys.every((key) => /^ ?\d+$/.test(key)) && Number(keys[0]) < 1000) {
    const rows = keys.map((key) => values.map((column) => (column as Record<string, unknown>)[key]));
    return headedSheet([...fields.keys()], rows);
  }
  return recordsSheet([...fields].map(([name, record]) => ({ '': name, ...(record as object) })));
}

function entityTable(object: Record<string, unknown>, { kind = 'entity', caption }: ReadOptions): Table {
  const rows = withDecimalPoints(listsSheet(flatEntries(object)).rows, '\t');
  return createTable({
    header: ['', ''],
    rows: rows.map(({ cells }) => cells),
    kind,
    caption,
    origin: { rows: rows.map(({ number }) => number), column: 0 },
  });
}
