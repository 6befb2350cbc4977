export { type BadClaim, type Claim, type ClaimId, type ClaimsOptions, readClaims } from './claims.js';
export type { Dataset, TableExample, TextDataset, TextExample } from './dataset.js';
export { isBenchmark, isTextBenchmark, loadDataset, loadTextDataset } from './load.js';
export { loadNli, type NliExample, type NliOptions } from './nli.js';
export type { DatasetOptions } from './split.js';
export { versionsOf } from './versions.js';
