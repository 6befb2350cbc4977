export const ENDS_SENTENCE = /[.!?…:]["'”’)\]]{0,3}$/;
export const LIST_MARKER = /^\s*(?:[-*+•◦▪‣●–]|\d{1,3}[.)]|\(\w\))\s+(?=\S)/;

const ENDS_OPEN = /(?:[,-]|\s(?:the|an?|of|and|or|than|whose|its|their))$/;
const STARTS_SENTENCE = /^\s*(?:The|An?|This|These|It|He|She|They|We|Some|Most|Many|All|Every)\s/;
/** Text is not wrapped narrower or wider than this. */
const [MIN_WIDTH, MAX_WIDTH] = [40, 140];

/** Whether the words show that a sentence runs on from one line to the next. */
export function runsOn(line: string, next: string): boolean {
  return !ENDS_SENTENCE.test(line) && (ENDS_OPEN.test(line) || /^\s*\p{Ll}+(?!\p{L})/u.test(next));
}

/** Whether lines were broken to fit a width, and are not each a sentence or a paragraph. */
export function isWrapped(lines: string[]): boolean {
  const width = Math.max(...lines.map((line) => line.length));
  const isFull = (line: string, next: string) =>
    width >= MIN_WIDTH && width <= MAX_WIDTH && line.length + next.trimStart().split(' ', 1)[0].length >= width;
  const broken = lines.slice(1).filter((next, index) => {
    const line = lines[index];
    if (ENDS_SENTENCE.test(line) || LIST_MARKER.test(next)) return false;
    return runsOn(line, next) || (isFull(line, next) && !STARTS_SENTENCE.test(next));
  });
  return broken.length * 3 >= lines.length;
}

/** Notes typed with no capitals and no stops, where a small letter says nothing about the line before. */
export function areJottings(lines: string[]): boolean {
  return lines.length > 1 && lines.every((line) => /^\s*\p{Ll}/u.test(line) && !/[.!?](?:\s|$)/.test(line));
}

/** What goes before raised text, so that a power or a note's number doesn't read as more digits. */
export function raisedMark(before: string, raised: string): string {
  return /\d$/.test(before) && /^[-−\d]/.test(raised) ? '^' : '';
}
