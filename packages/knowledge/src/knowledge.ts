import { fold } from '@adduce/text';

/**
 * A graph in typed arrays, which hold millions of edges in a small part of graphology's memory. Concepts are numbered
 * in the order of their names. Each edge is listed under both its ends, and a concept's entries are sorted by neighbour.
 */
export interface Knowledge {
  relations: string[];
  /** Every name, one after another. Concept c's runs from `nameStarts[c]` to `nameStarts[c + 1]`. */
  names: string;
  nameStarts: Int32Array;
  /** The same for its entries in the three arrays below. */
  entryStarts: Int32Array;
  neighbours: Int32Array;
  /** Twice the relation's number, plus 1 if the edge comes from the neighbour. */
  kinds: Int32Array;
  weights: Float32Array;
}

/** `Ice_Cream`, `ice-cream` and `ice cream` are one concept. */
export function conceptName(text: string): string {
  return fold(text)
    .replace(/[\s_-]+/g, ' ')
    .trim();
}

export function nameOf({ names, nameStarts }: Knowledge, concept: number): string {
  return names.slice(nameStarts[concept], nameStarts[concept + 1]);
}

export function degreeOf({ entryStarts }: Knowledge, concept: number): number {
  return entryStarts[concept + 1] - entryStarts[concept];
}

export function findConcept(knowledge: Knowledge, name: string): number | undefined {
  const count = knowledge.nameStarts.length - 1;
  const concept = firstWhere(0, count, (each) => nameOf(knowledge, each) >= name);
  return concept < count && nameOf(knowledge, concept) === name ? concept : undefined;
}

/** The edges that go from one concept to another. */
export function* edgesBetween(knowledge: Knowledge, from: number, to: number) {
  const { relations, entryStarts, neighbours, kinds, weights } = knowledge;
  const end = entryStarts[from + 1];
  for (
    let at = firstWhere(entryStarts[from], end, (i) => neighbours[i] >= to);
    at < end && neighbours[at] === to;
    at++
  ) {
    if (kinds[at] % 2 === 0) yield { relation: relations[kinds[at] / 2], weight: weights[at] };
  }
}

/** Binary search. It gives `end` where the test never holds. */
function firstWhere(start: number, end: number, holds: (index: number) => boolean): number {
  let [low, high] = [start, end];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (holds(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
