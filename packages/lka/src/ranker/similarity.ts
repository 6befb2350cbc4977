import type { Similarity } from '@adduce/calculator';
import type { Tokenizer } from '@adduce/encoders/tokenizer';
import { type NdArray, rowOf } from '@adduce/nn/arrays';
import type { Table } from '@adduce/tables';

const MOST_WORDS = 20_000;
/** A longer table is never turned, so its rows name no fields. */
const MOST_ROWS = 100;

/**
 * Makes the function that gives, for a claim and a table, the cosine of their words' embeddings in the encoder. `lookUp`
 * gives the rows for some token ids.
 */
export function wordSimilarity(tokenizer: Tokenizer, lookUp: (ids: number[]) => NdArray) {
  let vectors = new Map<string, Float32Array>();

  async function embed(word: string): Promise<Float32Array> {
    const { ids, segments } = await tokenizer.encode(word);
    const pieces = lookUp(ids.filter((_, token) => segments[token] === 0));
    const vector = new Float32Array(pieces.shape[1]);
    for (let piece = 0; piece < pieces.shape[0]; piece++)
      rowOf(pieces, piece).forEach((value, at) => {
        vector[at] += value;
      });
    const length = Math.hypot(...vector);
    return vector.map((value) => value / length);
  }

  return async (claim: string, { header, rows }: Table): Promise<Similarity> => {
    if (vectors.size > MOST_WORDS) vectors = new Map();
    const known = vectors;
    const names = [claim, ...header, ...(rows.length <= MOST_ROWS ? rows.map(([label]) => label) : [])].join(' ');
    const missing = [...new Set(names.toLowerCase().match(/\p{L}{3,}/gu))].filter((word) => !known.has(word));
    await Promise.all(missing.map(async (word) => known.set(word, await embed(word))));
    return (a, b) => {
      const [x, y] = [known.get(a), known.get(b)];
      let cosine = 0;
      if (x && y) for (let at = 0; at < x.length; at++) cosine += x[at] * y[at];
      return cosine;
    };
  };
}
