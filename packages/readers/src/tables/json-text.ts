import { InputError } from '@adduce/verdict';

const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"?(\s*:)?|(?<![\d.eE+-])-?\d{16,}(?![\d.eE])|\bNaN\b|-?\bInfinity\b/g;

/**
 * `JSON.parse` would move a key such as "2024" to the front and round a long id. So each key gets a leading space, and
 * such a number gets quotes. Python's `NaN` and `Infinity` are read as null.
 */
export function parseJson(text: string): unknown {
  return JSON.parse(
    text.replace(TOKEN, (token, colon) => {
      if (token.startsWith('"')) return colon ? `" ${token.slice(1)}` : token;
      return /\d/.test(token) ? `"${token}"` : 'null';
    }),
  );
}

/** Says where a text that `parseJson` refused goes wrong. */
export function syntaxError(text: string): InputError {
  let place = '';
  try {
    JSON.parse(text.replace(/\b(?:NaN|Infinity)\b/g, (word) => '0'.padEnd(word.length)));
  } catch (error) {
    const position = /at position (\d+)/.exec((error as Error).message)?.[1];
    place = position
      ? ` at line ${text.slice(0, Number(position)).split('\n').length}`
      : `: ${(error as Error).message.replace(/\s+/g, ' ').replace(/ is not valid JSON$/, '')}`;
  }
  return new InputError(`It is not valid JSON${place}.`);
}
