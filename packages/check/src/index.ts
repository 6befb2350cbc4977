export { type CheckedSentence, type CheckOptions, checkText, type Exemption } from './check.js';
export { type FailOn, fails } from './gate.js';
export { type Format, splitText, type TextSentence } from './split.js';
export type { NamedTable } from './table-profile.js';
