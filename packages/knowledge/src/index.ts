export { buildKnowledge, type Triple } from './build.js';
export { readConceptNet } from './conceptnet.js';
export { triplesOf } from './graphology.js';
export type { Knowledge } from './knowledge.js';
export { type Link, linkConcepts } from './link.js';
export { loadKnowledge, saveKnowledge } from './store.js';
export { type ConceptAttributes, type RelationAttributes, retrieveSubgraph, type Subgraph } from './subgraph.js';
export { readTriples } from './triples.js';
export { readWordNet } from './wordnet.js';
