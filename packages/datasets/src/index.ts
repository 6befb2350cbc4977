export type { Dataset, TableExample } from './dataset.js';
export { type DatasetOptions, loadDataset } from './load.js';
