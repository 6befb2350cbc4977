export * from './flags.js';
export * from './plan.js';
export * from './scores.js';
export * from './splits.js';
export * from './stage.js';
