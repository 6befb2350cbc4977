const MARKS: Record<string, string> = { LRB: '(', RRB: ')', LSB: '[', RSB: ']', LCB: '{', RCB: '}', COLON: ':' };

/** Undoes FEVER's Penn Treebank tokenisation, so that a model sees text like any other. */
export function detokenise(text: string): string {
  return (
    text
      .replace(/-([LR][RSC]B|COLON)-/g, (_, name) => MARKS[name])
      // Symmetric often closes a quotation with the opening mark.
      .replace(/(?:``|''|") ?(.*?) ?(?:``|''|")/g, '"$1"')
      .replace(/``|''/g, '"')
      .replace(/` ?/g, "'")
      .replace(/(?<=\d) -- (?=\d+(?: [^\p{Lu}]|$))/gu, '–')
      .replace(/ -- /g, ' – ')
      .replace(/ (?=[,;:!?%)\]}]|\.(?!\d)|(?:'(?:s|re|ve|d|ll|m)?|n't)(?![\p{L}\d]))/gu, '')
      .replace(/(?<=[([{$£]) /g, '')
      .trim()
  );
}
