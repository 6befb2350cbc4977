export { writeAtomically } from './atomic.js';
export { fileError, notTextError } from './errors.js';
export { type Fields, parseJsonLine, readJsonLines } from './json.js';
export { MAX_LINE_LENGTH, readLines } from './lines.js';
export { decodeText, readBytes } from './whole.js';
