import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { buildKnowledge } from './build.js';
import type { Knowledge } from './knowledge.js';
import { loadKnowledge } from './store.js';
import { readWordNet } from './wordnet.js';

/** Written beside the built code by scripts/prebuild-wordnet.ts. Source has none. */
const PREBUILT = fileURLToPath(new URL('./wordnet.bin', import.meta.url));

let loaded: Promise<Knowledge> | undefined;

/** WordNet as a graph. It is loaded once. */
export function loadWordNet(): Promise<Knowledge> {
  loaded ??= existsSync(PREBUILT) ? loadKnowledge(PREBUILT) : buildKnowledge(readWordNet());
  return loaded;
}
