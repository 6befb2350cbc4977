import { readLines } from '@adduce/files';
import type { Triple } from './build.js';
import { readConceptNet } from './conceptnet.js';
import { readTriples } from './triples.js';

/** Streams ConceptNet's assertions or a file of triples, whichever the first line shows it to be. */
export async function* readGraphFile(path: string): AsyncGenerator<Triple> {
  let first: string | undefined;
  for await (const { lines } of readLines(path)) {
    first = lines.find((line) => line.trim());
    if (first) break;
  }
  yield* first?.trimStart().startsWith('/a/') ? readConceptNet(path) : readTriples(path);
}
