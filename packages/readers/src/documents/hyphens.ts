/** These keep their hyphen wherever the line ends. */
const COMPOUNDING = /^(?:self|non|well|half|(?:twen|thir|for|fif|six|seven|eigh|nine)ty)$/;

/** Gives a function that joins wrapped lines. The document's other words tell `exam-ple` from `long-term`. */
export function lineJoiner(document: string[]): (lines: string[]) => string {
  const unbroken = document
    .join('\n')
    .toLowerCase()
    .replace(/(?<!\p{L})\p{L}+[-‐\u00ad]\n\p{L}+/gu, ' ');
  const words = new Set(unbroken.match(/\p{L}+(?:-\p{L}+)*/gu));

  function isCompound(head: string, tail: string): boolean {
    if (words.has(head + tail)) return false;
    const areWords = [head, tail].every((part) => part.length > 3 && words.has(part));
    return words.has(`${head}-${tail}`) || COMPOUNDING.test(head) || areWords;
  }

  function ended(line: string, next: string): string {
    if (line.endsWith('\u00ad')) return line.slice(0, -1);
    if (!/\S[-‐]$/.test(line)) return `${line} `;
    const [head, tail] = [/(?<![\p{L}-])\p{L}+(?=.$)/u.exec(line)?.[0], /^\p{Ll}+/u.exec(next)?.[0]];
    return head && tail && !isCompound(head.toLowerCase(), tail) ? line.slice(0, -1) : line;
  }

  return (lines) =>
    lines.map((line, index) => (index + 1 < lines.length ? ended(line, lines[index + 1]) : line)).join('');
}
