import { periods } from '@adduce/text';
import { readAmount, withYears } from './field.js';
import { mergeHeaders } from './headers.js';
import type { Table } from './table.js';

export interface Structure {
  header: string[];
  /** The rows that hold values, and the heading that each is under. */
  rows: number[];
  sections: (string | undefined)[];
}

export const TOTAL =
  /^(?:grand |sub[- ]?)?totals?\b|\b(?:sub[- ]?)?totals?(?: \(.*\))?:?$|^(?:overall|average|mean|sum|all \p{L}+|all|full[- ]year|ytd)\b(?: \S+)?$/iu;

/** Finds further rows of the header, and rows that only head a section. */
export function structureOf({ kind, header, rows: all }: Table): Structure {
  const isAmount = (text: string) => Boolean(readAmount(text)) && !periods(text).length && !/^\D*000\D*$/.test(text);
  const isHeading = ([label, ...cells]: string[]) =>
    cells.some(Boolean) && !cells.some(isAmount) && (!label || cells.some((text) => periods(text).length));
  const hasGaps =
    (header.some((name, column) => column > 0 && !name && all.slice(0, 20).some((row) => row[column])) ||
      (all.length > 1 && !all[0][0] && !header[0])) &&
    kind !== 'entity';
  const depth = hasGaps
    ? Math.max(
        0,
        all.slice(0, 5).findIndex((row) => !isHeading(row)),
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
  return {
    header: inFull(withYears(depth ? mergeHeaders([header, ...all.slice(0, depth)].map(spread)) : header)),
    rows,
    sections,
  };
}

/** "Sales 23" beside "Sales 24" is of 2023. */
function inFull(header: string[]): string[] {
  const pattern = /(?<=\p{L}[ _]['’]?)[12]\d(?=$| \()/u;
  const isCounter = (name: string) =>
    periods(name).length || /^(?:w|wk|week|day|month|round|sprint|period|age|top|under|over|item|q)\b/i.test(name);
  const years = new Set(header.flatMap((name) => (isCounter(name) ? [] : Number(pattern.exec(name)?.[0]) || [])));
  const areYears = [...years].some((year) => year > 17 && years.has(year + 1)) && years.size < 6;
  return areYears ? header.map((name) => (isCounter(name) ? name : name.replace(pattern, '20$&'))) : header;
}

/** A merged cell is saved as its text and then blanks. A lone one, often centred, is above every column. */
function spread([corner, ...cells]: string[]): string[] {
  const first = cells.find(Boolean) ?? '';
  const leading = /change|increase|variance|%|total/i.test(first) ? '' : first;
  return [corner, ...cells.map((_, column) => cells.slice(0, column + 1).findLast(Boolean) ?? leading)];
}
