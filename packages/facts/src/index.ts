export { type BuildOptions, type BuildProgress, type BuildResult, buildIndex } from './build.js';
export { cutPassages } from './cut.js';
export type { Embedder } from './embedder.js';
export { indexEncoder, isPublished } from './manifest.js';
export { type FactIndex, openIndex, type SearchMethod, type SearchOptions } from './open.js';
export { type Fact, openingOf, type PickOptions, pickFacts } from './pick.js';
