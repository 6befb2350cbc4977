export type { DeckerConfig } from './config.js';
export * from './create.js';
export { loadEmbedder } from './embedder.js';
export { type DeckerModel, loadDecker, saveDecker } from './folder.js';
export * from './model.js';
export * from './options.js';
export * from './task.js';
