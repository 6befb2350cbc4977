export { monthOf } from './months.js';
export { parseNumber } from './numbers.js';
export { daysOf, isWithin, type Period, type PeriodMention, periods } from './periods.js';
export { type Quantity, quantities } from './quantities.js';
export { countBreaks, type Sentence, sentences } from './sentences.js';
export { isMoney, scaleOf, type Unit, unitOf } from './units.js';
export { fold, lemmasOf, type Word, words } from './words.js';
