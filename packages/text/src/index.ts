export { monthOf } from './months.js';
export { parseNumber } from './numbers.js';
export { countBreaks, type Sentence, sentences } from './sentences.js';
export { fold, lemmasOf, type Word, words } from './words.js';
