export * from './loss.js';
export * from './triplets.js';
