import { words } from '@adduce/text';
import { rootOf } from './lexicon.js';
import entries from './thesaurus.json' with { type: 'json' };

const keysOf = (list: string) => words(list).map(rootOf);

let index: Map<string, string[]> | undefined;
const expanded = new Map<string, Set<string>>();

/** The lists of words that a report uses for a header's word. Stemming them all would slow every start. */
function listsFor(key: string): string[] | undefined {
  if (!index) {
    index = new Map();
    for (const [name, list] of Object.entries(entries)) {
      const own = words(name)[0].key;
      index.set(own, [...(index.get(own) ?? []), list]);
    }
  }
  return index.get(key);
}

/** Whether a word is one that tables have as the name of a column. */
export const isMeasureWord = (key: string) => Boolean(listsFor(key));

/** Whether a claim's word may stand for a word of a header or a cell, as "turnover" does for "revenue". They are a root and a key. */
export function refersTo(word: string, name: string): boolean {
  const lists = listsFor(name);
  if (lists && !expanded.has(name)) expanded.set(name, new Set(lists.flatMap(keysOf)));
  return expanded.get(name)?.has(word) ?? false;
}
