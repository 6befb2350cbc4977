export { type AaeParams, type Aggregated, aggregate, balanceLoss, EXPERTS, initAae } from './aae.js';
export * from './aggregators.js';
