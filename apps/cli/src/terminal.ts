import { printable } from '@adduce/command';
import stringWidth from 'string-width';

const graphemes = new Intl.Segmenter();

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
