export interface Sentence {
  text: string;
  /** UTF-16 offsets into the text. */
  start: number;
  end: number;
}

/** A stop with any closing marks or footnote numbers, before a space; a blank line; or the start of a list item. */
const BREAK = /[.!?…]["'”’)\]]*(?:\[\d+\])*(?=\s)|\n[^\S\n]*(?=\n|(?:[-*•]|\d{1,3}[.)])[ \t])/g;
const OPENING = /\s{1,80}["'“‘([]*[^\p{Ll}\s,;.)"'“‘([]|\s{1,80}\p{Ll}+\p{Lu}/uy;
const ABBREVIATION =
  /(?:^|[\s("“.-])(?:\p{Lu}|Mrs?|Ms|Dr|Prof|St|Mt|Ft|Gen|Col|Capt|Lt|Sgt|Rev|Sen|Gov|Rep|Jr|Sr|Inc|Ltd|Co|Corp|Bros|vs?|cf|ca?|approx|incl|e\.g|i\.e)$/u;
/** These shorten a word only where a number follows. */
const BEFORE_NUMBER =
  /(?:^|[\s(])(?:nos?|vol|fig|art|sec|pp?|op|est|ext|[bdr]|jan|feb|mar|apr|ju[nl]|aug|sept?|oct|nov|dec)$/i;
/** After one of these, even an abbreviation has ended its sentence. */
const FRESH_START = /^\s+(?:The|This|These|It|He|She|They|We|You|In|If|All|However)[\s,]/;
const ITEM_NUMBER = /^\s*\d{1,3}(?:\.\d{1,3})*$/;

/** Splits English text into sentences. A single line break is only a space, since files are often wrapped. */
export function sentences(text: string): Sentence[] {
  const found: Sentence[] = [];
  let from = 0;
  function cutAt(to: number): void {
    const part = text.slice(from, to);
    const trimmed = part.trim();
    const start = from + part.length - part.trimStart().length;
    if (trimmed) found.push({ text: trimmed, start, end: start + trimmed.length });
    from = to;
  }

  for (const { 0: mark, index } of text.matchAll(BREAK)) {
    const end = index + mark.length;
    OPENING.lastIndex = end;
    if (mark[0] === '\n') cutAt(end);
    else if (OPENING.test(text) && (mark !== '.' || isFullStop(text.slice(from, index), text.slice(end, end + 16))))
      cutAt(end);
  }
  cutAt(text.length);
  return found;
}

function isFullStop(before: string, after: string): boolean {
  const tail = before.slice(-16);
  if (before.length < 24 && ITEM_NUMBER.test(before)) return false;
  if (ABBREVIATION.test(tail)) return FRESH_START.test(after);
  return !(BEFORE_NUMBER.test(tail) && /^\s+\d/.test(after));
}

export const countBreaks = (text: string) => text.split('\n').length - 1;
