export { monthOf } from './months.js';
export { parseNumber } from './numbers.js';
export { type Sentence, sentences } from './sentences.js';
export { fold, lemmasOf, type Word, words } from './words.js';
