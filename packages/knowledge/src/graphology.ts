import type { AbstractGraph } from 'graphology-types';
import type { Triple } from './build.js';

/** A graphology graph's edges. A concept is a node's `label`, or else its key; a relation is an edge's `relation` or `label`. */
export function* triplesOf(graph: AbstractGraph): Generator<Triple> {
  for (const { source, target, sourceAttributes, targetAttributes, attributes } of graph.edgeEntries()) {
    yield {
      from: String(sourceAttributes.label ?? source),
      relation: String(attributes.relation ?? attributes.label ?? 'RelatedTo'),
      to: String(targetAttributes.label ?? target),
      weight: attributes.weight,
    };
  }
}
