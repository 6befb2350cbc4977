/// <reference path="../untyped.d.ts" />
import { Parser } from 'saxen';

export interface XmlVisitor {
  open?(tag: string, attribute: (name: string) => string | undefined): void;
  text?(text: string): void;
  close?(tag: string): void;
}

/** saxen cuts a character reference to 16 bits. */
const ASTRAL = /&#(\d{5,7}|x[\da-f]{5,6});/gi;

/** Walks XML without building a tree. Writers choose their own namespace prefixes, so names come without them. */
export function walkXml(xml: string, { open, text, close }: XmlVisitor): void {
  const local = (name: string) => name.slice(name.indexOf(':') + 1);
  const widened = (raw: string) =>
    raw.includes('&#') ? raw.replace(ASTRAL, (_, code) => String.fromCodePoint(Number(`0${code}`))) : raw;
  const parser = new Parser();
  parser.on('openTag', (tag, attributes, decode) =>
    open?.(local(tag), (name) => {
      const all = attributes();
      const value = all[name] ?? all[Object.keys(all).find((key) => key.endsWith(`:${name}`)) ?? ''];
      return value && decode(widened(value));
    }),
  );
  parser.on('text', (raw, decode) => text?.(decode(widened(raw))));
  parser.on('cdata', (raw) => text?.(raw));
  parser.on('closeTag', (tag) => close?.(local(tag)));
  parser.parse(xml);
}
