import { checkClaim } from './input.js';
import type { Item, Result, Verifier } from './result.js';

/** How many claims are read ahead, so that those of like length can share a batch. */
const WINDOW = 128;

/** A verifier from a function that gives a result for each of some items, in order. It checks the claims first. */
export function createVerifier<Source>(verifyMany: (items: Item<Source>[]) => Promise<Result[]>): Verifier<Source> {
  return {
    async verify(claim, source) {
      checkClaim(claim);
      return (await verifyMany([{ claim, source }]))[0];
    },
    async *verifyAll(items) {
      const window: Item<Source>[] = [];
      try {
        for await (const item of items) {
          checkClaim(item.claim);
          if (window.push(item) === WINDOW) yield* await verifyMany(window.splice(0));
        }
      } finally {
        // The claims before a bad one still get their results.
        yield* await verifyMany(window);
      }
    },
  };
}
