export { findKeypoints, type Range } from './find.js';
export { type KeypointPlace, type Keypoints, labelKeypoints } from './label.js';
export { labelTokens } from './tokens.js';
