export { type BadClaim, type Claim, type ClaimId, type ClaimsOptions, readClaims } from './claims.js';
export type { Dataset, TableExample } from './dataset.js';
export { type DatasetOptions, isBenchmark, loadDataset } from './load.js';
export { loadNli, type NliExample, type NliOptions } from './nli.js';
