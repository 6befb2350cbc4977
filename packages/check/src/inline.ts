import { countBreaks } from '@adduce/text';

const ENTITIES = new Map(
  Object.entries({
    ...{ amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", nbsp: ' ', ndash: '–', mdash: '—', minus: '−' },
    ...{ lsquo: '‘', rsquo: '’', ldquo: '“', rdquo: '”', euro: '€', pound: '£', yen: '¥', times: '×', deg: '°' },
  }),
);

// Lengths are bounded, so that a paragraph of unpaired marks takes linear time.
const LITERAL = /\\([!-/:-@[-`{-~])|(?<!`)(`{1,9})([^`]{1,1000})\2|<(https?:[^\s<>]{1,2000})>/g;
const TARGET = String.raw`(?:\((?:[^()]|\([^()]{0,200}\)){0,2000}\)|\[[^[\]]{0,200}\])`;
const UNREAD = new RegExp(
  String.raw`!\[[^[\]]{0,1000}\]${TARGET}|\[\^[^[\]]{1,100}\]|\[!\w+\]|~~[^~]{1,1000}~~|<sup>[^<]{0,100}</sup>|</?[a-z][a-z\d]*(?:\s[^<>=]{1,100}=[^<>]{0,1000}|\s)?/?>`,
  'gi',
);
const LINK = new RegExp(String.raw`\[([^[\]]{0,1000})\]${TARGET}`, 'g');
const EMPHASIS = /(?<![\p{L}\d])(\*{1,3}|_{1,3})(?![\s*_])(.{1,1000}?)(?<![\s*_])\1(?![\p{L}\d])/gsu;

const breaksOf = (text: string) => '\n'.repeat(countBreaks(text));

/** Text without its inline markup. Every line break is kept, so that lines can still be counted. */
export function withoutMarkup(text: string): string {
  const unemphasised = (part: string) => part.replace(EMPHASIS, '$2');
  const stripped = text
    // As entities, literal marks are safe from the steps between.
    .replace(LITERAL, (_, mark, _ticks, code, url) =>
      (mark ?? code ?? url).replace(/[*_~[\]<>&\\]/g, (each: string) => `&#${each.charCodeAt(0)};`),
    )
    .replace(/<br ?\/?>|\\$/gim, ' ')
    .replace(UNREAD, breaksOf)
    .replace(LINK, (whole, label) => label + breaksOf(whole.slice(label.length + 1)))
    .replace(/(?<!\*)\*\*(?![\s*])([^*]{1,1000})(?<!\s)\*\*/g, '$1');
  return unemphasised(unemphasised(stripped)).replace(/&(?:#(\d{1,6})|#x([\da-f]{1,5})|([a-z]+));/gi, decode);
}

function decode(whole: string, decimal?: string, hex?: string, name?: string): string {
  if (name) return ENTITIES.get(name) ?? whole;
  return String.fromCodePoint(Number(decimal ?? `0x${hex}`)).replace(/[\n\ufdd0]/, ' ');
}
