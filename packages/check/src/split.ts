import { countBreaks, sentences } from '@adduce/text';
import { InputError } from '@adduce/verdict';
import { blocksOf, type Format } from './blocks.js';
import { WAIVER } from './comments.js';
import { withoutMarkup } from './inline.js';

export type { Format };

export interface TextSentence {
  /** Without markup, and on one line. */
  text: string;
  /** Where it starts, from 1. */
  line: number;
  /** The headings above it, innermost first. For a list item, the first may be the words that lead into the list. */
  headings: string[];
  /** Equal for the sentences of one paragraph or list item. */
  paragraph: number;
  waived: boolean;
}

const tidy = (text: string) => text.replaceAll(WAIVER, '').replace(/\s+/g, ' ').trim();

/** The sentences of a Markdown or plain text, leaving out its code, tables, headings and markup. */
export function splitText(text: string, { format = 'markdown' }: { format?: Format } = {}): TextSentence[] {
  if (typeof text !== 'string') throw new InputError('The text to check must be a string.');
  const found: TextSentence[] = [];
  let outline: { text: string; level: number }[] = [];
  let leadIn: string[] = [];
  let waiveFirst = false;
  for (const [paragraph, block] of blocksOf(text, format).entries()) {
    if (block.type === 'heading') {
      const heading = { level: block.level, text: tidy(withoutMarkup(block.text)) };
      outline = [heading, ...outline.filter(({ level }) => level < block.level)];
    }
    if (!('line' in block)) {
      [leadIn, waiveFirst] = [[], false];
      continue;
    }
    const headings = [...(block.type === 'item' ? leadIn : []), ...outline.map((heading) => heading.text)];
    const { own, waiveNext } = cut(withoutMarkup(block.text), block.line, waiveFirst);
    for (const sentence of own) found.push({ ...sentence, headings, paragraph });
    waiveFirst = waiveNext;
    const last = own.at(-1)?.text;
    if (block.type === 'paragraph' && last) leadIn = last.endsWith(':') ? [last.slice(0, -1)] : [];
  }
  return found;
}

/** A waiver that starts a line is for the next sentence, even in the next paragraph. Any other is for the one before. */
function cut(text: string, firstLine: number, waiveFirst: boolean) {
  const spans = sentences(text.replace(/[\n\ufdd0]/g, ' ')).filter((span) => /[\p{L}\d]/u.test(span.text));
  let [line, counted] = [firstLine, 0];
  const own = spans.map(({ start, end }, at) => {
    line += countBreaks(text.slice(counted, start));
    counted = start;
    return { text: tidy(text.slice(start, end)), line, waived: waiveFirst && at === 0 };
  });
  let waiveNext = waiveFirst && !own.length;
  for (const { index } of text.matchAll(/\ufdd0/g)) {
    const next = spans.findIndex(({ end }) => end > index);
    const startsLine = !text.slice(text.lastIndexOf('\n', index) + 1, index).trim();
    const waived = own[startsLine ? next : spans.filter(({ start }) => start < index).length - 1];
    if (waived) waived.waived = true;
    else waiveNext = true;
  }
  return { own, waiveNext };
}
