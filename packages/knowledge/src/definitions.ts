import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Passage } from '@adduce/verdict';
import { loadWordNet } from './default.js';
import { linkConcepts } from './link.js';
import { parseSynset, wordNetFolder } from './wordnet.js';

let files: Promise<Buffer[]> | undefined;

/** WordNet's definition of each noun that a text mentions, titled with that noun. It takes the commonest sense. */
export async function defineNouns(text: string): Promise<Passage[]> {
  files ??= Promise.all(['index.noun', 'data.noun'].map((name) => readFile(join(wordNetFolder(), name))));
  const [[index, data], wordNet] = await Promise.all([files, loadWordNet()]);

  return linkConcepts(wordNet, text).flatMap(({ name }) => {
    const entry = findLine(index, `${name.replaceAll(' ', '_')} `);
    if (!entry) return [];
    // A sense is known by where its line starts in the data file.
    const line = lineAt(data, Number(/ (\d{8}) /.exec(entry)?.[1]));
    const spellings = parseSynset(line).words.map((word) => word.replaceAll('_', ' '));
    const definition = line
      .slice(line.indexOf('|') + 1)
      .replace(/[;:] ".*/, '')
      .trim();
    const title = spellings.find((word) => word.toLowerCase() === name) ?? name;
    return { title, text: `${definition}.`, source: 'WordNet' };
  });
}

const lineAt = (file: Buffer, start: number) => file.toString('utf8', start, file.indexOf('\n', start));

/** Binary search of a file whose lines are sorted. */
function findLine(file: Buffer, prefix: string): string | undefined {
  for (let [low, high] = [0, file.length - 1]; low < high; ) {
    const start = file.lastIndexOf('\n', Math.max(0, ((low + high) >>> 1) - 1)) + 1;
    const line = lineAt(file, start);
    if (line.startsWith(prefix)) return line;
    if (line < prefix) low = start + line.length + 1;
    else high = start;
  }
  return undefined;
}
