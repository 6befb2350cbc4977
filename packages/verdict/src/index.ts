export * from './input.js';
export * from './probabilities.js';
export * from './result.js';
export * from './verifier.js';
