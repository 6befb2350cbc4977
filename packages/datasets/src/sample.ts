import { createHash } from 'node:crypto';
import { InputError } from '@adduce/verdict';

export function checkLimit(limit: number | undefined): void {
  if (limit !== undefined && !(Number.isInteger(limit) && limit > 0)) {
    throw new InputError(`The limit must be a whole number above 0, not ${limit}.`);
  }
}

/** Keeps `limit` items, in their order. With one seed, a smaller sample is part of every larger one. */
export function sample<T>(items: T[], limit: number, seed: number): T[] {
  if (limit >= items.length) return items;
  const draw = (index: number) => createHash('sha256').update(`${seed}:${index}`).digest().readUIntBE(0, 6);
  return items
    .map((_, index) => ({ index, draw: draw(index) }))
    .sort((a, b) => a.draw - b.draw)
    .slice(0, limit)
    .sort((a, b) => a.index - b.index)
    .map(({ index }) => items[index]);
}
