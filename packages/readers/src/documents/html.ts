import { defaultTreeAdapter, parse } from 'parse5';
import { tableBlocks } from './html-table.js';
import { attribute, BLOCK, contains, type Element, flatText, NOT_TEXT, type Node, textOf } from './html-text.js';
import { type Block, withTitle } from './outline.js';

/** The parser slows with the square of the depth. */
const MAX_DEPTH = 500;

/** Marks the heading that is a converted document's title. */
export const TITLE_CLASS = 'document-title';

/** Finds a page's headings, paragraphs, list items and table rows. */
export function htmlBlocks(html: string): Block[] {
  const blocks: Block[] = [];

  function add(block: Block): void {
    if (block.text) blocks.push(block);
  }

  function visitAll(nodes: Node[], depth: number): void {
    let inline: Node[] = [];
    for (const node of nodes) {
      const isBlock =
        'tagName' in node && !NOT_TEXT.test(node.tagName) && (BLOCK.test(node.tagName) || contains(node, BLOCK));
      const isGap = node.nodeName === 'br' && inline.findLast(isVisible)?.nodeName === 'br';
      if (isBlock || isGap) {
        add({ ...textOf(inline), depth });
        inline = [];
        if (isBlock) visit(node, depth);
      } else inline.push(node);
    }
    add({ ...textOf(inline), depth });
  }

  function visit(element: Element, depth: number): void {
    const { tagName, childNodes } = element;
    const rows = tagName === 'table' && tableBlocks(element);
    if (rows) for (const row of rows) add({ ...row, depth: depth + 1 });
    else if (/^(?:title|h\d)$/.test(tagName)) {
      const isTitle = tagName === 'title' || attribute(element, 'class') === TITLE_CLASS;
      add({ ...textOf(childNodes), level: isTitle ? 0 : Number(tagName[1]) });
    } else if (tagName === 'dt')
      add({ ...textOf(childNodes), text: flatText(element).replace(/(?<=[^:])$/, ':'), depth });
    else visitAll(childNodes, /^(?:li|dd)$/.test(tagName) ? depth + 1 : depth);
  }

  visitAll(parseShallow(html), 0);
  return withTitle(blocks);
}

function isVisible(node: Node): boolean {
  return !('value' in node) || node.value.trim() !== '';
}

export function parseShallow(html: string): Node[] {
  let depth = 0;
  const treeAdapter = {
    ...defaultTreeAdapter,
    onItemPush() {
      if (++depth > MAX_DEPTH) throw new Error(`it is nested over ${MAX_DEPTH} deep`);
    },
    onItemPop() {
      depth--;
    },
  };
  return parse(html, { sourceCodeLocationInfo: true, treeAdapter }).childNodes;
}
