import { conceptName, findConcept, type Knowledge, nameOf } from './knowledge.js';

/** The concepts that share an edge of this relation with the named one, in either direction. */
export function relatedConcepts(knowledge: Knowledge, name: string, relation: string): string[] {
  const { relations, entryStarts, neighbours, kinds } = knowledge;
  const concept = findConcept(knowledge, conceptName(name));
  if (concept === undefined) return [];
  const from = entryStarts[concept];
  const own = neighbours
    .subarray(from, entryStarts[concept + 1])
    .filter((_, at) => relations[kinds[from + at] >> 1] === relation);
  return Array.from(new Set(own), (each) => nameOf(knowledge, each));
}
