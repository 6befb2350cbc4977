export { monthOf } from './months.js';
export { parseNumber } from './numbers.js';
export { fold, lemmasOf, type Word, words } from './words.js';
