import { rowBlocks } from './grid.js';
import { lineJoiner } from './hyphens.js';
import { type Block, withTitle } from './outline.js';
import { type PdfLine, pdfLines } from './pdf-lines.js';
import { ENDS_SENTENCE, LIST_MARKER, runsOn } from './wrapping.js';

const MAX_HEADING_LENGTH = 150;

/** Rebuilds a PDF's headings, paragraphs, list items and table rows from where its lines lie. */
export async function pdfBlocks(bytes: Buffer): Promise<Block[]> {
  const lines = await pdfLines(bytes);
  if (lines.length === 0) throw new Error('it has no text, so it may be a scan, which needs OCR');
  const join = lineJoiner(lines.map(textOf));
  const bodySize = quantile(
    lines.flatMap((line) =>
      textOf(line)
        .split(' ')
        .map(() => line.size),
    ),
    0.5,
  );
  const sizes = [...new Set(lines.map((line) => Math.round(line.size)))].sort((a, b) => b - a);
  const blocks = paragraphs(lines).flatMap((group): Block[] => {
    const [{ page, size }] = group;
    if (group.length > 1 && group.every((line) => line.cells.length > 1)) {
      return rowBlocks(group).map((row) => ({ ...row, depth: 1 }));
    }
    const text = join(group.map(textOf));
    if (size > 1.12 * bodySize && text.length <= MAX_HEADING_LENGTH && !text.endsWith('.')) {
      return [{ text, page, level: 1 + sizes.indexOf(Math.round(size)) }];
    }
    return [{ text: text.replace(LIST_MARKER, ''), page, depth: LIST_MARKER.test(text) ? 1 : 0 }];
  });
  return withTitle(acrossPages(blocks, join));
}

function paragraphs(lines: PdfLine[]): PdfLine[][] {
  const drops = lines.slice(1).map((line, index) => (lines[index].y - line.y) / line.size);
  // The closest usual spacing is that of the lines in a paragraph.
  const spacing = Math.min(
    quantile(
      drops.filter((drop) => drop > 0.8),
      0.25,
    ) ?? 1.2,
    2.4,
  );
  const groups: PdfLine[][] = [];
  for (const [index, line] of lines.entries()) {
    const group = groups.at(-1);
    if (group && continues(group, line, drops[index - 1] / spacing)) group.push(line);
    else groups.push([line]);
  }
  return groups;
}

/** `drop` is how far `line` lies below the one before, in lines. */
function continues(group: PdfLine[], line: PdfLine, drop: number): boolean {
  const above = group[group.length - 1];
  if (line.page !== above.page || Math.abs(line.size - above.size) > 0.1 * line.size) return false;
  const [before, text] = [textOf(above), textOf(line)];
  if (line.cells.length > 1 && line.cells.length === above.cells.length) return true;
  const endsSentence = ENDS_SENTENCE.test(before);
  if (LIST_MARKER.test(text) && (endsSentence || !/^\d/.test(text) || LIST_MARKER.test(textOf(group[0])))) return false;
  if (drop < 2 && runsOn(before, text)) return true;
  if (drop < 0 || drop > 1.25 || line.cells.length > 1 || above.cells.length > 1) return false;
  if (endsSentence && line.left > above.left + line.size && !LIST_MARKER.test(before)) return false;
  // A line that left room for the next word was broken on purpose.
  const word = ((text.split(' ', 1)[0].length + 1) / text.length) * (line.right - line.left);
  return above.right + word + 2 * line.size > Math.max(line.right, group[0].right);
}

/** Moves the end of a sentence back to the page that it starts on. */
function acrossPages(blocks: Block[], join: (lines: string[]) => string): Block[] {
  for (const [index, block] of blocks.entries()) {
    const before = blocks[index - 1];
    if (!before?.text || before.page === block.page || before.level || block.level || block.depth) continue;
    if (!runsOn(before.text, block.text)) continue;
    const [rest] = block.text.split(/(?<=[.!?]) (?=\p{Lu})/u, 1);
    before.text = join([before.text, rest]);
    block.text = block.text.slice(rest.length + 1);
  }
  return blocks.filter((block) => block.text);
}

function textOf(line: PdfLine): string {
  return line.cells.join(' ');
}

function quantile(values: number[], share: number): number {
  return values.sort((a, b) => a - b)[Math.floor(share * values.length)];
}
