// Everything here works without TensorFlow.js.
export { type Batching, runInBatches } from './batches.js';
export { type ModelFiles, type ModelKind, WORDS } from './layout.js';
export { writePrebuilt } from './prebuilt.js';
export { type GraphSource, startProgram } from './program.js';
export { readConfig, readModel, type StoredModel } from './read.js';
export { wordRows } from './stored-weights.js';
