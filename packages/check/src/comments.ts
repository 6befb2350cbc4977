import { countBreaks } from '@adduce/text';
import { InputError } from '@adduce/verdict';

/** Stands where a waiver was, until sentences are cut. It is a noncharacter, so no text has a use for it. */
export const WAIVER = '\ufdd0';

/** A code span, in which a comment is only quoted; or the start of something that a reader does not see as prose. */
const OPENING = /(?<!`)(`+)[^`]+\1|<!--|<(table|pre|script|style|svg)(?=[\s>]|$)/gi;

/**
 * The line at `start`, without its comments, HTML tables and code. These may run on over later lines: their line breaks
 * are kept, and `end` is the end of the last.
 */
export function visibleLine(text: string, start: number, line: number): { text: string; end: number } {
  let [kept, from] = ['', start];
  for (;;) {
    const lineEnd = text.indexOf('\n', from);
    const rest = text.slice(from, lineEnd < 0 ? undefined : lineEnd);
    const opening = [...rest.matchAll(OPENING)].find(([, ticks]) => !ticks);
    if (!opening) return { text: kept + rest, end: from + rest.length };

    kept += rest.slice(0, opening.index);
    const at = line + countBreaks(kept);
    const closing = new RegExp(opening[2] ? `</${opening[2]}\\s*>` : '-->', 'gi');
    closing.lastIndex = from + opening.index;
    // To skip all the rest in silence would pass a text that was never read.
    if (!closing.test(text))
      throw new InputError(`The ${opening[2] ? `<${opening[2]}>` : 'comment'} on line ${at} is never closed.`);
    const hidden = text.slice(from + opening.index, closing.lastIndex);
    kept += (isWaiver(hidden, at) ? WAIVER : '') + '\n'.repeat(countBreaks(hidden));
    from = closing.lastIndex;
  }
}

function isWaiver(comment: string, line: number): boolean {
  if (!/^<!--\s*adduce\s*:/i.test(comment)) return false;
  if (/^[^:]*:\s*ignore(?!-?\w)/i.test(comment)) return true;
  throw new InputError(
    `The comment on line ${line} is not understood; to waive a sentence, write <!-- adduce: ignore -->.`,
  );
}
