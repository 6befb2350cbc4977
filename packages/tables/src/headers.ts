import { tidy } from './cell-text.js';

/** Joins the levels of a header, whose merged cells are already repeated, into one full header a column. */
export function mergeHeaders(headerRows: string[][]): string[] {
  const width = Math.max(0, ...headerRows.map((row) => row.length));
  return Array.from({ length: width }, (_, column) => {
    const levels = headerRows.map((row) => tidy(row[column])).filter(Boolean);
    return levels.filter((level, i) => level !== levels[i - 1]).join(' ');
  });
}
