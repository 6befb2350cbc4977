import Graph from 'graphology';
import { degreeOf, edgesBetween, type Knowledge, nameOf } from './knowledge.js';
import { linkConcepts } from './link.js';

export type ConceptAttributes = {
  label: string;
  /** True if the text mentions it, and false for a bridge. */
  linked: boolean;
};
export type RelationAttributes = { relation: string; weight: number };
export type Subgraph = Graph<ConceptAttributes, RelationAttributes>;

/** The concepts that a text mentions, then the bridges between them, with every edge among them all. */
export function retrieveSubgraph(knowledge: Knowledge, text: string, { maxConcepts = 20 } = {}): Subgraph {
  const mentioned = [...new Set(linkConcepts(knowledge, text).map(({ concept }) => concept))];
  // Where there are too many, the most general go.
  const specific = new Set(
    mentioned.toSorted((a, b) => degreeOf(knowledge, a) - degreeOf(knowledge, b)).slice(0, maxConcepts),
  );
  const linked = mentioned.filter((concept) => specific.has(concept));
  const concepts = [...linked, ...findBridges(knowledge, linked).slice(0, maxConcepts - linked.length)];

  const graph: Subgraph = new Graph({ type: 'directed', multi: true });
  const keys = concepts.map((concept, index) => {
    const label = nameOf(knowledge, concept);
    // graphology keeps neighbours in plain objects, where a key such as "constructor" is already taken.
    return graph.addNode(`/${label}`, { label, linked: index < linked.length });
  });
  for (const [i, from] of concepts.entries()) {
    for (const [j, to] of concepts.entries()) {
      for (const edge of edgesBetween(knowledge, from, to)) graph.addEdge(keys[i], keys[j], edge);
    }
  }
  return graph;
}

/** Counts, for each concept, the linked ones that it neighbours. All are 0 between calls. */
const tallies = new WeakMap<Knowledge, Int32Array>();

/** Common neighbours, best first: by the pairs that each joins, over the log of its degree (Adamic and Adar). */
function findBridges(knowledge: Knowledge, linked: number[]): number[] {
  const { entryStarts, neighbours } = knowledge;
  const tally = tallies.get(knowledge) ?? new Int32Array(entryStarts.length);
  tallies.set(knowledge, tally);
  const lists = linked.map((concept) => neighbours.subarray(entryStarts[concept], entryStarts[concept + 1]));

  const shared: number[] = [];
  for (const list of lists) {
    for (let at = 0; at < list.length; at++)
      if (list[at] !== list[at - 1] && ++tally[list[at]] === 2) shared.push(list[at]);
  }
  const bridges = shared
    .filter((concept) => !linked.includes(concept))
    .map((concept) => ({
      concept,
      score: (tally[concept] * (tally[concept] - 1)) / Math.log(degreeOf(knowledge, concept)),
    }));
  for (const list of lists) for (let at = 0; at < list.length; at++) tally[list[at]] = 0;
  return bridges.sort((a, b) => b.score - a.score || a.concept - b.concept).map(({ concept }) => concept);
}
