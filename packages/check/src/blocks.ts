import { countBreaks } from '@adduce/text';
import { visibleLine, WAIVER } from './comments.js';

/** They differ in one thing: in plain text, an indented paragraph is not code. */
export type Format = 'markdown' | 'text';

/** A paragraph or list item keeps its inline markup and its line breaks. `other` is code, a table or a rule. */
export type Block =
  | { type: 'paragraph' | 'item'; text: string; line: number }
  | { type: 'heading'; text: string; level: number }
  | { type: 'other' };

const FRONT_MATTER = /^---[ \t]*\n(?=[\w-]+:)(?:.*\n){1,200}?(?:---|\.\.\.)[ \t]*(?=\n|$)/;
const QUOTE = /^(?: {0,3}>(?![\d=]) ?)+/;
const MARKER = /^\s*(?:(?:[-*+•]|\d{1,3}[.)])[ \t]+(?:\[[ xX]\] )?|\[\^[^\]]+\]:)/;
const FENCE = /^\s*(`{3,}(?=[^`]*$)|~{3,}|\$\$(?=\s*$))/;
const RULE = /^\s*(?:[-*_=]\s*){3,}$|^ {0,3}\[[^\]^]+\]:\s*\S+(?:\s+["'(].*)?$|^\s*\$\$.*\$\$\s*$/;
const UNDERLINE = /^ {0,3}(?:(=+)|--+)\s*$/;
/** A line in bold, with no stop and no number but a period, is a heading below all six levels. */
const BOLD_LINE = /^\*\*([^*]*[^*.!?])\*\*:?\s*$/;

const isTableRule = (line: string) => /^[\s|:+=-]+$/.test(line) && /[|+]/.test(line) && /[-=]/.test(line);

/** Cuts a text into blocks. Lines count from 1. */
export function blocksOf(source: string, format: Format): Block[] {
  const text = source.replace(/^\ufeff|\ufdd0/g, '').replace(/\r\n?/g, '\n');
  const blocks: Block[] = [];
  let open: Extract<Block, { line: number }> | undefined;
  let fence: string | undefined;
  let lastLine = '';
  let inList = false;
  let inTable = false;

  function close(block: Block): void {
    blocks.push(block);
    open = undefined;
  }

  function read(content: string, line: number): void {
    const heading = headingIn(content, !open);
    const underline = open?.type === 'paragraph' && open.line === line - 1 && UNDERLINE.exec(content);
    // A wrapped line may start with the number that ends its sentence.
    const isWrapped = open?.type === 'paragraph' && /^\s*(?!1\D)\d/.test(content) && !/[.:]$/.test(lastLine);
    const marker = isWrapped ? undefined : MARKER.exec(content)?.[0];
    inTable &&= content.includes('|');
    lastLine = content.trimEnd();

    if (!content.trim()) open = undefined;
    else if (heading) close(heading);
    else if (open && underline) {
      blocks.pop();
      close({ type: 'heading', text: open.text, level: underline[1] ? 1 : 2 });
    } else if (isTableRule(content)) {
      // A header with no outer bars looked like prose until now.
      if (open) open.text = open.text.replace(/(?:^|\n)[^\n|]*\|.*$/, '');
      inTable = true;
      close({ type: 'other' });
    } else if (inTable || /^\s*\|/.test(content) || RULE.test(content)) close({ type: 'other' });
    else if (open && !marker && !/^\s*<(?:p|li|div)\b/i.test(content)) open.text += `\n${content}`;
    else {
      open = { type: marker ? 'item' : 'paragraph', text: content.slice(marker?.length), line };
      blocks.push(open);
      inList = Boolean(marker) || (inList && (/^\s/.test(content) || content === WAIVER));
    }
  }

  const frontMatter = FRONT_MATTER.exec(text)?.[0] ?? '';
  for (let at = frontMatter.length, line = 1 + countBreaks(frontMatter); at < text.length; at++, line++) {
    const lineEnd = text.indexOf('\n', at);
    const raw = text.slice(at, lineEnd < 0 ? undefined : lineEnd);
    const unquoted = raw.replace(QUOTE, '');
    const mark = FENCE.exec(unquoted.replace(MARKER, ''))?.[1];
    const isIndented = format === 'markdown' && !open && !inList && /^(?: {4}|\t)\s*[^\s<]/.test(unquoted);
    if (fence || mark || isIndented) {
      if (!fence) fence = isIndented ? undefined : mark;
      else if (mark?.startsWith(fence) && unquoted.trim() === mark) fence = undefined;
      close({ type: 'other' });
      at += raw.length;
    } else {
      const visible = visibleLine(text, at, line);
      read(visible.text.replace(QUOTE, ''), line);
      at = visible.end;
      line += countBreaks(visible.text);
    }
  }
  return blocks;
}

function headingIn(line: string, startsBlock: boolean): Block | undefined {
  const [, hashes, text] = /^ {0,3}(#{1,6})(?:[ \t]|$)(.*)/s.exec(line) ?? [];
  if (hashes) return { type: 'heading', level: hashes.length, text: text.replace(/ #+\s*$| \{#[^}]*\}/, '') };
  const level = /^\s*<h([1-6])\b/i.exec(line)?.[1];
  if (level) return { type: 'heading', level: Number(level), text: line };
  const bold = startsBlock && !/\d/.test(line.replace(/\b(?:\d{4}|[QH]\d)\b/g, '')) && BOLD_LINE.exec(line);
  return bold ? { type: 'heading', level: 7, text: bold[1] } : undefined;
}
