import { InputError } from '@adduce/verdict';

export interface Embedder {
  /** An index records it, since vectors from two encoders can't be compared. */
  name: string;
  embed(texts: string[]): Promise<Float32Array[]>;
}

/** Embeds texts, and checks that each got a finite vector of the index's width. */
export async function embedAll(embedder: Embedder, texts: string[], width?: number): Promise<Float32Array[]> {
  const vectors = await embedder.embed(texts);
  const name = `The encoder "${embedder.name}"`;
  if (vectors.length !== texts.length) {
    throw new InputError(`${name} gave ${vectors.length} vectors for ${texts.length} texts.`);
  }
  const wanted = width ?? (vectors[0].length || 1);
  for (const vector of vectors) {
    if (vector.length !== wanted) {
      throw new InputError(`${name} gave a vector of ${vector.length} numbers, and the index needs ${wanted}.`);
    }
    if (!vector.every(Number.isFinite)) throw new InputError(`${name} gave a vector that is not finite.`);
  }
  return vectors;
}
