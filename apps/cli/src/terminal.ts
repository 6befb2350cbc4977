import { stripVTControlCharacters } from 'node:util';
import stringWidth from 'string-width';

/** Control characters, line separators, and the marks that reorder a line. */
export const UNPRINTABLE = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

const graphemes = new Intl.Segmenter();

/** Text from a user's file as one line that a terminal shows and does not obey. */
export function printable(text: string): string {
  return stripVTControlCharacters(text).replace(UNPRINTABLE, ' ');
}

/** Printable text of at most `width` terminal columns, ending in an ellipsis if it was cut. */
export function clip(text: string, width: number): string {
  // No real character needs 20 code units, and this bounds the work on a huge cell.
  const line = printable(text.slice(0, 20 * width));
  if (stringWidth(line) <= width) return line;
  let kept = '';
  for (const { segment } of graphemes.segment(line)) {
    if (stringWidth(kept + segment) >= width) break;
    kept += segment;
  }
  return `${kept}…`;
}

export function pad(text: string, width: number): string {
  return text + ' '.repeat(Math.max(0, width - stringWidth(text)));
}

export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString('en')} ${noun}${amount === 1 ? '' : 's'}`;
}
