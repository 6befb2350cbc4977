import { type Arrays, batchRows, batchSequences } from '@adduce/nn/arrays';
import { InputError } from '@adduce/verdict';
import type { AbstractGraph, Attributes } from 'graphology-types';

export interface IndexOptions {
  /** Every relation that the network knows. The order fixes which weights each has. */
  relations: readonly string[];
  /** An edge's relation. The default reads its `relation` attribute. */
  relationOf?(attributes: Attributes): string;
  /** Also sends messages against each directed edge, as a relation of its own. That doubles the relations. */
  inverse?: boolean;
}

/** A graph as plain data. The last four lists have an entry for each message. */
export interface IndexedGraph {
  /** The node of each row of the states. */
  nodes: string[];
  sources: number[];
  targets: number[];
  relations: number[];
  /** 1 over the number of messages that the target gets by this relation, so that their sum is a mean. */
  shares: number[];
}

/** Messages go along a directed edge, and both ways on an undirected one. */
export function indexGraph(graph: AbstractGraph, options: IndexOptions): IndexedGraph {
  const { relations: names, relationOf = (attributes) => attributes.relation, inverse } = options;
  const nodes = graph.nodes();
  const [rowOf, numberOf] = [nodes, names].map((keys) => new Map(keys.map((key, index) => [key, index])));
  const [sources, targets, relations]: number[][] = [[], [], []];
  function send(source: string, target: string, relation: number): void {
    sources.push(rowOf.get(source) as number);
    targets.push(rowOf.get(target) as number);
    relations.push(relation);
  }

  for (const { attributes, source, target, undirected } of graph.edgeEntries()) {
    const name = relationOf(attributes);
    const relation = numberOf.get(name);
    if (relation === undefined) {
      throw new InputError(`The edge from ${source} to ${target} has the relation ${name}, which is not in the list.`);
    }
    send(source, target, relation);
    if (undirected && source !== target) send(target, source, relation);
    if (!undirected && inverse) send(target, source, names.length + relation);
  }

  const groups = targets.map((target, message) => relations[message] * nodes.length + target);
  const sizes = new Map<number, number>();
  for (const group of groups) sizes.set(group, (sizes.get(group) ?? 0) + 1);
  return { nodes, sources, targets, relations, shares: groups.map((group) => 1 / (sizes.get(group) as number)) };
}

/**
 * Pads graphs to one size: `nodeMask` is `[B, N]`, and the four lists of messages are `[B, E]`. N and E are the largest
 * graph's, or else the `budget`'s, which gives every batch one shape.
 */
export function batchGraphs(graphs: IndexedGraph[], budget?: { nodes: number; edges: number }): Arrays {
  function pad(axis: 'nodes' | 'edges', dtype: 'int32' | 'float32', listOf: (graph: IndexedGraph) => number[]) {
    // Engines refuse an axis of size 0. Padding is a message with no share, or a node that is masked.
    const lists = graphs.map(listOf).map((list) => (list.length ? list : [0]));
    if (!budget) return { ...batchSequences(lists, dtype), axes: ['batch', axis] };
    if (lists.some((list) => list.length > budget[axis]))
      throw new InputError(`A graph is over the budget of ${budget[axis]} ${axis}.`);
    return batchRows(lists, budget[axis], dtype);
  }
  return {
    nodeMask: pad('nodes', 'float32', ({ nodes }) => nodes.map(() => 1)),
    sources: pad('edges', 'int32', ({ sources }) => sources),
    targets: pad('edges', 'int32', ({ targets }) => targets),
    relations: pad('edges', 'int32', ({ relations }) => relations),
    shares: pad('edges', 'float32', ({ shares }) => shares),
  };
}
