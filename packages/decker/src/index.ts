export { EDGE_KINDS, type EdgeKind, type IntegralGraph, integralGraph, type Retrieved } from './integral.js';
export { type KnowledgeParts, openKnowledge, writeKnowledge } from './knowledge-folder.js';
export { type RetrievalOptions, retrieve, type Sources, withContext } from './retrieve.js';
export { type DeckerVerifier, loadVerifier, type VerifierOptions } from './verifier.js';
