export { writeAtomically } from './atomic.js';
export { fileError, notTextError } from './errors.js';
export { readLines } from './lines.js';
