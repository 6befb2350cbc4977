export { monthOf } from './months.js';
export { parseNumber } from './numbers.js';
export { type Word, words } from './words.js';
