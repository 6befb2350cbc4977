import { getDocumentProxy, getResolvedPDFJS } from 'unpdf';
import { LIST_MARKER, raisedMark } from './wrapping.js';

/** Lengths are in points, and `y` runs up the page. */
export interface PdfLine {
  /** Its text, parted at gaps too wide to be spaces. */
  cells: string[];
  page: number;
  left: number;
  right: number;
  y: number;
  size: number;
}

interface Piece {
  str: string;
  transform: number[];
  width: number;
}

// Loaded with the module, so that a failure is not blamed on the first file.
await getResolvedPDFJS();

const MAX_PAGES = 2000;
const PAGE_NUMBER = /^(?:page )?[-– ]*\d{1,4}(?: (?:of|\/) \d+)?[-– ]*$/i;

/** A PDF's lines in the order drawn, which is nearly always the order of reading, without page numbers. */
export async function pdfLines(bytes: Buffer): Promise<PdfLine[]> {
  // pdf.js prints warnings unless told not to.
  const pdf = await getDocumentProxy(new Uint8Array(bytes), { verbosity: 0 }).catch((cause) => {
    throw cause.name === 'PasswordException' ? new Error('it has a password') : cause;
  });
  try {
    if (pdf.numPages > MAX_PAGES) throw new Error(`it has over ${MAX_PAGES} pages`);
    const pages: PdfLine[][] = [];
    const margins = new Set<string>();
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await pdf.getPage(number);
      const { items } = await page.getTextContent();
      const pieces = items.filter((item) => 'str' in item);
      pages.push(withoutMargins(linesOf(pieces, number), margins));
      page.cleanup();
    }
    return pages.flat();
  } finally {
    await pdf.loadingTask.destroy();
  }
}

function linesOf(pieces: Piece[], page: number): PdfLine[] {
  const lines: PdfLine[] = [];
  for (const { str, transform, width } of pieces) {
    if (!str.trim()) continue;
    const [, , skew, height, left, y] = transform;
    const size = Math.hypot(skew, height);
    // Word draws its bullets from a private part of the Symbol font.
    const text = str.replace(/^[\uf000-\uf0ff]/, '•');
    const line = lines.at(-1);
    if (!line || Math.abs(y - line.y) > 0.6 * Math.max(size, line.size)) {
      lines.push({ cells: [text], page, left, right: left + width, y, size });
      continue;
    }
    const gap = Math.abs(left - line.right) / size;
    const last = line.cells[line.cells.length - 1];
    const isRaised = y - line.y > 0.2 * line.size;
    if (gap > 1.5 && `${last} x`.replace(LIST_MARKER, '') !== 'x') line.cells.push(text);
    else line.cells[line.cells.length - 1] += (gap > 0.12 ? ' ' : isRaised ? raisedMark(last, text) : '') + text;
    if (size > line.size) Object.assign(line, { size, y });
    line.right = left + width;
  }
  return lines.map((line) => ({ ...line, cells: line.cells.map((cell) => cell.replace(/\s+/g, ' ').trim()) }));
}

/** Page numbers and running heads stand apart, above or below all else. A running head is kept the first time. */
function withoutMargins(lines: PdfLine[], seen: Set<string>): PdfLine[] {
  const byHeight = lines.toSorted((a, b) => a.y - b.y);
  const dropped = new Set<PdfLine>();
  for (const [edge, next] of [byHeight, byHeight.toReversed()]) {
    if (!edge || (next && Math.abs(edge.y - next.y) <= 2 * edge.size)) continue;
    const text = edge.cells.join(' ');
    const key = `${Math.round(edge.y)} ${text}`;
    if (PAGE_NUMBER.test(text) || seen.has(key)) dropped.add(edge);
    seen.add(key);
  }
  return lines.filter((line) => !dropped.has(line));
}
