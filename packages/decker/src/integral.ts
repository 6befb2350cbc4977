import type { Fact } from '@adduce/facts';
import { type Knowledge, linkConcepts, type Subgraph } from '@adduce/knowledge';
import Graph from 'graphology';

export const EDGE_KINDS = ['concept-fact', 'concept-concept', 'claim-fact', 'claim-concept'] as const;

export type EdgeKind = (typeof EDGE_KINDS)[number];

/** Its nodes are the claim, then the facts, then the concepts. */
export type IntegralGraph = Graph<{ kind: 'claim' | 'fact' | 'concept'; label: string }, { relation: EdgeKind }>;

/** What was retrieved for a claim, and the graph that it was retrieved from. */
export interface Retrieved {
  claim: string;
  facts: Fact[];
  subgraph: Subgraph;
  knowledge: Knowledge;
}

/** Joins a claim, its facts and its concepts by the given kinds of edge. */
export function integralGraph(
  { claim, facts, subgraph, knowledge }: Retrieved,
  kinds: readonly EdgeKind[] = EDGE_KINDS,
): IntegralGraph {
  const graph: IntegralGraph = new Graph({ type: 'undirected' });
  const join = (relation: EdgeKind, a: string, b: string) =>
    kinds.includes(relation) && graph.mergeEdge(a, b, { relation });

  graph.addNode('claim', { kind: 'claim', label: claim });
  const factNodes = facts.map(({ text }, index) => graph.addNode(`fact ${index}`, { kind: 'fact', label: text }));
  const mentions = facts.map(({ title = '', text }) =>
    subgraph.order ? linkConcepts(knowledge, `${title}. ${text}`).map(({ name }) => name) : [],
  );
  for (const fact of factNodes) join('claim-fact', 'claim', fact);
  for (const { node, attributes } of subgraph.nodeEntries()) {
    const { label, linked } = attributes;
    graph.addNode(node, { kind: 'concept', label });
    if (linked) join('claim-concept', 'claim', node);
    for (const [index, fact] of factNodes.entries())
      if (mentions[index].includes(label)) join('concept-fact', node, fact);
  }
  for (const { source, target } of subgraph.edgeEntries()) join('concept-concept', source, target);
  return graph;
}
