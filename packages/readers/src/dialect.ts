/** Rarest in ordinary text first, which is how ties are settled. */
const DELIMITERS = ['\t', ';', '|', ','];

/** How much of a text `findDialect` looks at. */
const DIALECT_SAMPLE_LENGTH = 65_536;

const SEP_LINE = /^\ufeff?"?sep=([^\r\n"])"?[,;\t]*(?:\r\n|\r|\n|$)/i;
const QUOTED_CELL = /(?<=^|[\t;|,]) ?"(?:[^"]|"")*"/gm;
/** A separator that reads as neither punctuation nor part of a number, so its line is probably split at the wrong one. */
const STRAY_DELIMITER = /[\t|]|;(?! )|(?<!\d),(?! )|,(?![ \d])/;

export interface Dialect {
  delimiter: string;
  /** Where the rows start: after a byte-order mark and a `sep=` line, neither of which a spreadsheet shows. */
  start: number;
}

/** Takes the separator that a `sep=` line names, or else the one that splits the first lines most evenly. */
export function findDialect(text: string): Dialect {
  const declared = SEP_LINE.exec(text);
  if (declared) return { delimiter: declared[1], start: declared[0].length };
  const start = text.startsWith('\ufeff') ? 1 : 0;
  const lines = text
    .slice(start, DIALECT_SAMPLE_LENGTH)
    .replace(QUOTED_CELL, 'cell')
    .split(/[\r\n]+/)
    .filter((line) => line.trim() !== '');
  const scores = DELIMITERS.map((delimiter) => evenness(lines, delimiter));
  const best = Math.max(...scores);
  return { delimiter: best > 0 ? DELIMITERS[scores.indexOf(best)] : ',', start };
}

function evenness(lines: string[], delimiter: string): number {
  const split = lines.map((line) => line.split(delimiter)).filter((cells) => cells.length > 1);
  // A mark in a few cells of a one-column file is not its separator.
  if (split.length * 4 < lines.length && delimiter !== ',') return 0;
  const linesByWidth = new Map<number, number>();
  for (const { length } of split) linesByWidth.set(length, (linesByWidth.get(length) ?? 0) + 1);
  const clean = split.filter((cells) => !cells.some((cell) => STRAY_DELIMITER.test(cell)));
  return split.length + Math.max(0, ...linesByWidth.values()) + 2 * clean.length;
}
