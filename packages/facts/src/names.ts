import { type Word, words } from '@adduce/text';

export interface Mention {
  name: string;
  words: Word[];
}

const LONGEST_NAME = 16;
const QUALIFIER = /(?<=\S)\s+\([^()]*\)\s*$/;

/** "Marlboro (cigarette)" is called "Marlboro". */
export function unqualified(title: string): string {
  return title.replace(QUALIFIER, '');
}

/** What a title is looked up by: the keys of its words. */
export function nameOf(title: string): string {
  return keysOf(words(unqualified(title)));
}

/** Every run of a query's words that could be a title. */
export function mentionsIn(query: string): Mention[] {
  const all = words(query);
  const found: Mention[] = [];
  for (let from = 0; from < all.length; from++) {
    for (let to = from + 1; to <= Math.min(all.length, from + LONGEST_NAME); to++) {
      const run = all.slice(from, to);
      // Function words name something only by their capitals, as in "The Who".
      const isName = run.some(({ stop }) => !stop) || (run.length > 1 && run.slice(1).every(isCapitalised));
      if (isName) found.push({ name: keysOf(run), words: run });
    }
  }
  return found;
}

const keysOf = (run: Word[]) => run.map(({ key }) => key).join(' ');
const isCapitalised = ({ text }: Word) => /^\p{Lu}/u.test(text);
