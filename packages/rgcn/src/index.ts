export * from './batch.js';
export * from './pooling.js';
export * from './rgcn.js';
