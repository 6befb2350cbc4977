export { extrasOf, type ReadClaim } from './calculation.js';
export type { LkaConfig } from './config.js';
export * from './create.js';
export { type LkaModel, loadLka, saveLka } from './folder.js';
export * from './model.js';
export * from './options.js';
export * from './task.js';
