import { MAX_LINE_LENGTH, readLines } from '@adduce/files';
import type { Passage } from '@adduce/verdict';
import { type Block, titled } from './outline.js';
import { areJottings, ENDS_SENTENCE, isWrapped, LIST_MARKER, runsOn } from './wrapping.js';

/** Lines with no blank one among them. */
interface Run {
  first: number;
  lines: string[];
  /** Whether a blank line parts it from other text. */
  isSetApart: boolean;
}

/** A longer run is judged in pieces, which bounds the memory. */
const MAX_RUN_LINES = 200;
/** More whole sentences than this, or longer ones, are a list of facts or of paragraphs. */
const [MAX_PARAGRAPH_LINES, MAX_SENTENCE_LENGTH] = [8, 200];
const RULE = /^\s*(?:[-=~_*] ?){3,}$/;
/** These make a short line a statement, and not a heading. */
const STATES = /\b(?:is|are|was|were|has|have|had|can|cannot|must|will|may|do|does)\b|: /;

/** Streams plain text: wrapped paragraphs, or a sentence or paragraph a line. */
export function readTxt(path: string): AsyncGenerator<Passage> {
  async function* blocks() {
    for await (const run of runs(path)) yield* blocksOf(run);
  }
  return titled(blocks(), path);
}

async function* runs(path: string): AsyncGenerator<Run> {
  let run: Run | undefined;
  let length = 0;
  for await (const { first, lines } of readLines(path)) {
    for (const [index, raw] of lines.entries()) {
      // GenericsKB marks the sense of "have" that means a part.
      const text = raw.trimEnd().replace(/\b(ha(?:ve|s)) \(part\) /g, '$1 ');
      if (!text) continue;
      const isSetApart = run !== undefined && first + index > run.first + run.lines.length;
      if (!run || isSetApart || isFull(run.lines, length, text)) {
        if (run) yield { ...run, isSetApart: run.isSetApart || isSetApart };
        run = { first: first + index, lines: [], isSetApart };
        length = 0;
      }
      run.lines.push(text);
      length += text.length;
    }
  }
  if (run) yield run;
}

/** A long run is cut at the end of a sentence, if one comes soon. */
function isFull(lines: string[], length: number, next: string): boolean {
  if (length > MAX_LINE_LENGTH || lines.length >= 2 * MAX_RUN_LINES) return true;
  return lines.length >= MAX_RUN_LINES && ENDS_SENTENCE.test(lines[lines.length - 1]) && !RULE.test(next);
}

function blocksOf({ first, lines, isSetApart }: Run): Block[] {
  const prose = lines.filter((line, index) => !RULE.test(line) && !isUnderlined(line, lines[index + 1]));
  const isJotted = areJottings(prose);
  const isParagraph =
    (!isJotted && isWrapped(prose)) ||
    (isSetApart &&
      prose.length <= MAX_PARAGRAPH_LINES &&
      prose.every((line) => line.length <= MAX_SENTENCE_LENGTH && ENDS_SENTENCE.test(line)));
  const blocks: Block[] = [];
  let open: Block | undefined;
  for (const [index, text] of lines.entries()) {
    const line = first + index;
    const marker = LIST_MARKER.exec(text)?.[0];
    if (RULE.test(text)) open = undefined;
    else if (isUnderlined(text, lines[index + 1]) || (isSetApart && lines.length === 1 && isHeading(text))) {
      blocks.push({ text: text.trim(), line, level: line === 1 ? 0 : 1 });
    } else if (open && continues(open, lines[index - 1], text, marker)) open.text += `\n${text.trim()}`;
    else {
      open = { text: text.slice(marker?.length).trim(), line, depth: marker ? 1 : 0 };
      blocks.push(open);
    }
  }
  return blocks;

  function continues({ depth }: Block, above: string, text: string, marker?: string): boolean {
    // Wrapping can put a number that ends a sentence at the start of a line.
    if (marker) return isParagraph && !depth && /^\s*(?!1\D)\d/.test(marker) && !ENDS_SENTENCE.test(above);
    return (!isJotted && runsOn(above, text)) || (depth ? /^\s/.test(text) : isParagraph);
  }
}

function isUnderlined(text: string, next = ''): boolean {
  return RULE.test(next) && text.length <= 80 && !/[.,]$/.test(text) && !LIST_MARKER.test(text);
}

function isHeading(text: string): boolean {
  const isShort = text.length <= 60 && text.trim().split(/\s+/).length <= 6;
  return isShort && /^\s*\p{Lu}/u.test(text) && !ENDS_SENTENCE.test(text) && !STATES.test(text);
}
