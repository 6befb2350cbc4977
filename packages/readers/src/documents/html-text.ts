import type { DefaultTreeAdapterTypes } from 'parse5';
import type { Block } from './outline.js';
import { ENDS_SENTENCE, raisedMark } from './wrapping.js';

export type Node = DefaultTreeAdapterTypes.ChildNode;
export type Element = DefaultTreeAdapterTypes.Element;

/** What a reader doesn't see as text, and what the author struck out. */
export const NOT_TEXT = /^(?:script|style|template|noscript|noframes|noembed|iframe|svg|select|del|s|strike)$/;
export const BLOCK =
  /^(?:html|head|title|body|p|div|h[1-6r]|[uod]l|li|d[dt]|pre|blockquote|table|caption|t(?:head|body|foot|[rdh])|section|article|aside|nav|main|header|hgroup|footer|figure|figcaption|details|summary|address|form|fieldset|legend|center|menu|dialog)$/;

/** The text of some nodes, broken where the source is, so that a sentence's line can be counted. */
export function textOf(nodes: Node[]): Block {
  let text = '';
  let lastWord = '';
  let first: number | undefined;
  let written = 0;
  let isAfterSpace = false;
  let isRaised = false;

  function write(word: string, line: number): void {
    if (first === undefined) first = written = line;
    else if (isAfterSpace) {
      // A blank line would end the sentence, so the breaks inside a tag or comment are made up a word at a time.
      const breaks = Math.max(0, Math.min(line - written, ENDS_SENTENCE.test(lastWord) ? Infinity : 1));
      text += '\n'.repeat(breaks) || ' ';
      written += breaks;
    } else if (isRaised) text += raisedMark(lastWord, word);
    text += word;
    lastWord = word;
    isAfterSpace = isRaised = false;
  }

  function visit(node: Node): void {
    let line = node.sourceCodeLocation?.startLine ?? written;
    if ('value' in node) {
      for (const [part] of node.value.replace(/[\u00ad\u200b\ufeff]/g, '').matchAll(/\n|[^\S\n]+|\S+/g)) {
        if (part === '\n') line++;
        if (part.trim()) write(part, line);
        else isAfterSpace = true;
      }
    } else if ('tagName' in node && !NOT_TEXT.test(node.tagName)) {
      const isApart = node.tagName === 'br' || BLOCK.test(node.tagName);
      isAfterSpace ||= isApart;
      isRaised ||= node.tagName === 'sup';
      for (const child of node.childNodes) visit(child);
      isAfterSpace ||= isApart;
      isRaised &&= node.tagName !== 'sup';
    }
  }

  for (const node of nodes) visit(node);
  return { text, line: first };
}

/** An element's text on one line. */
export function flatText(element: Element): string {
  return textOf(element.childNodes).text.replace(/\n+/g, ' ');
}

export function childrenOf(element: Element, tag: RegExp): Element[] {
  return element.childNodes.filter((node): node is Element => 'tagName' in node && tag.test(node.tagName));
}

export function attribute(element: Element, name: string): string | undefined {
  return element.attrs.find((each) => each.name === name)?.value;
}

export function contains(element: Element, tag: RegExp): boolean {
  return childrenOf(element, /./).some((child) => tag.test(child.tagName) || contains(child, tag));
}
