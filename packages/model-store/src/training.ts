export * from './base.js';
export * from './folder.js';
export { type Method, type Model, parseConfig } from './method.js';
export * from './trace.js';
