import { isUtf8 } from 'node:buffer';
import { XMLParser } from 'fast-xml-parser';

export interface HtmlCell {
  text: string;
  height: number;
  width: number;
  /** Marked as a header, or all in bold. */
  isHeading: boolean;
}

interface Node {
  tag: string;
  text: string;
  attributes: Record<string, string>;
  children: Node[];
}

const INLINE = new Set(['a', 'b', 'em', 'font', 'i', 'small', 'span', 'strong', 'sub', 'sup', 'u']);
const SKIPPED = new Set(['script', 'style', 'svg', 'table']);
const UTF8_AS_LATIN1 = /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}/g;

/** The rows of HTML whose tags are all closed; none if it can't be parsed. A nested table's rows follow their holder. */
export function htmlRows(html: string): HtmlCell[][] {
  const parser = new XMLParser({
    preserveOrder: true,
    ignoreAttributes: false,
    attributeNamePrefix: '',
    htmlEntities: true,
    parseTagValue: false,
    trimValues: false,
    unpairedTags: ['br', 'hr', 'col', 'img', 'input'],
    stopNodes: ['*.script', '*.style'],
  });
  let parsed: Record<string, unknown>[];
  try {
    parsed = parser.parse(html);
  } catch {
    return [];
  }
  return parsed.map(toNode).flatMap((node) => rowsIn(node, false));
}

function toNode({ ':@': attributes = {}, ...content }: Record<string, unknown>): Node {
  const [[tag, value]] = Object.entries(content);
  const children = Array.isArray(value) ? value.map(toNode) : [];
  return { tag, text: tag === '#text' ? String(value) : '', attributes: attributes as Node['attributes'], children };
}

function rowsIn({ tag, children }: Node, inHead: boolean): HtmlCell[][] {
  const cells = children.filter((child) => child.tag === 'td' || child.tag === 'th');
  const isHead = inHead || tag === 'thead';
  const nested = children.flatMap((child) => rowsIn(child, isHead));
  // Some pages put cells straight into `thead`.
  return tag === 'tr' || cells.length > 0 ? [cells.map((cell) => toCell(cell, isHead)), ...nested] : nested;
}

function toCell(cell: Node, inHead: boolean): HtmlCell {
  const span = (name: string) => Math.min(Math.max(Number.parseInt(cell.attributes[name], 10) || 1, 1), 1000);
  const isBold = ({ tag, text, children }: Node): boolean =>
    tag === 'b' || tag === 'strong' || (!text.trim() && children.every(isBold));
  return {
    text: textOf(cell).replace(UTF8_AS_LATIN1, redecode).replace(/\s+/g, ' ').trim(),
    height: span('rowspan'),
    width: span('colspan'),
    isHeading: inHead || cell.tag === 'th' || isBold(cell),
  };
}

function textOf({ tag, text, children }: Node): string {
  if (tag === '#text') return text;
  const inner = SKIPPED.has(tag) ? '' : children.map(textOf).join('');
  // A power or a footnote's number must not join the digits before it.
  if (tag === 'sup' && /^\d/.test(inner)) return `^${inner}`;
  return INLINE.has(tag) ? inner : ` ${inner} `;
}

/** Many pages were saved in the wrong encoding. */
function redecode(garbled: string): string {
  const bytes = Buffer.from(garbled, 'latin1');
  return isUtf8(bytes) ? bytes.toString() : garbled;
}
