export * from './candidates.js';
export type { Similarity } from './reading/link-fields.js';
export type { Candidate } from './search/search.js';
