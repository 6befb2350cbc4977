import type { Similarity } from '@adduce/calculator';
import type { Tokenizer } from '@adduce/encoders/tokenizer';
import { loadWordNet, relatedConcepts } from '@adduce/knowledge';
import { type NdArray, rowOf } from '@adduce/nn/arrays';
import type { Table } from '@adduce/tables';
import { lemmasOf } from '@adduce/text';

const MOST_WORDS = 50_000;
/** A longer table is never turned, so its rows name no fields. */
const MOST_ROWS = 100;
/** WordNet lists rare senses too, so its synonyms are no surer than this. */
const SYNONYM = 0.5;

interface Meaning {
  vector: Float32Array;
  lemmas: string[];
  synonyms: Set<string>;
}

function similarityOf(a?: Meaning, b?: Meaning): number {
  if (!a || !b) return 0;
  let cosine = 0;
  for (let at = 0; at < a.vector.length; at++) cosine += a.vector[at] * b.vector[at];
  return b.lemmas.some((lemma) => a.synonyms.has(lemma)) ? Math.max(cosine, SYNONYM) : cosine;
}

/**
 * Makes the function that gives, for a claim and a table, how alike their words are: by WordNet, and by the cosine of their
 * embeddings in the encoder. `lookUp` gives the rows for some token ids.
 */
export function wordSimilarity(tokenizer: Tokenizer, lookUp: (ids: number[]) => NdArray) {
  let meanings = new Map<string, Meaning>();

  async function meaningOf(word: string): Promise<Meaning> {
    const [{ ids, segments }, wordNet] = await Promise.all([tokenizer.encode(word), loadWordNet()]);
    const pieces = lookUp(ids.filter((_, token) => segments[token] === 0));
    const sum = new Float32Array(pieces.shape[1]);
    for (let piece = 0; piece < pieces.shape[0]; piece++)
      rowOf(pieces, piece).forEach((value, at) => {
        sum[at] += value;
      });
    const length = Math.hypot(...sum) || 1;
    const lemmas = lemmasOf(word);
    const synonyms = new Set(lemmas.flatMap((lemma) => relatedConcepts(wordNet, lemma, 'RelatedTo')));
    return { vector: sum.map((value) => value / length), lemmas, synonyms };
  }

  return async (claim: string, { header, rows }: Table): Promise<Similarity> => {
    if (meanings.size > MOST_WORDS) meanings = new Map();
    const known = meanings;
    const names = [claim, ...header, ...(rows.length <= MOST_ROWS ? rows.map(([label]) => label) : [])].join(' ');
    const missing = [...new Set(names.toLowerCase().match(/\p{L}{3,}/gu))].filter((word) => !known.has(word));
    await Promise.all(missing.map(async (word) => known.set(word, await meaningOf(word))));
    return (a, b) => similarityOf(known.get(a), known.get(b));
  };
}
